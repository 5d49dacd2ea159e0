#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gps_bridge_files_fuzz::exercise("https://www.bridgebase.com/tools/handviewer.html?", bytes)
});
