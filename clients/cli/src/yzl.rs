//! `yzl`: the Yahtzee tools.

fn main() -> std::process::ExitCode {
    gps_yzl::main()
}
