#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    oascope_fuzz::capture(bytes);
});
