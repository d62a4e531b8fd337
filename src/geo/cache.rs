//! A thousand crews do not fit the processor's cache, so each is fetched while the one before it
//! is worked on.

const LINE_BYTES: usize = 64;

/// Only a hint: it changes no result.
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<i8>();
    let lead = start.addr() % LINE_BYTES;
    for offset in (0..lead + size_of_val(value)).step_by(LINE_BYTES) {
        prefetch_line(start.wrapping_sub(lead).wrapping_add(offset));
    }
}

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "stable Rust has no safe prefetch")]
fn prefetch_line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults, whatever the address.
    unsafe { _mm_prefetch(address, _MM_HINT_T0) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch_line(_: *const i8) {}
