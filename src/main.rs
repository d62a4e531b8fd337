fn main() -> std::process::ExitCode {
    talkon::cli::main(std::env::args_os().skip(1), None).into()
}
