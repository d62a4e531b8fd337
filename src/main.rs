fn main() -> std::process::ExitCode {
    talkon::cli::main()
}
