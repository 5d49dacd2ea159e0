//! The commands of yzl.

pub fn main() -> std::process::ExitCode {
    gps_console::exit("yzl", Err(anyhow::anyhow!("there are no commands")))
}
