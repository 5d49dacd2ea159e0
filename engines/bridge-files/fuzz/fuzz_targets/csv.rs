#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The bytes may have headings of their own.
    for headings in ["", "date,session,player1,player2,direction,boards,percent\n"] {
        gps_bridge_files_fuzz::exercise(headings, bytes);
    }
});
