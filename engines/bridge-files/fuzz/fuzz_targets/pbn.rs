#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gps_bridge_files_fuzz::exercise(
    "[Generator \"\"]\n",
    bytes
));
