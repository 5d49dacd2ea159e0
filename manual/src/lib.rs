//! Shell completions and man pages, made from a program's command line.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Command};
use clap_complete::Shell;

#[derive(Args)]
pub struct Manual {
    /// The folder to put them under, such as ~/.local/share
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Manual {
    /// Writes each where man, bash, fish and zsh look for it under a `share` folder.
    pub fn write(&self, mut program: Command) -> Result<()> {
        let name = program.get_name().to_owned();
        let shells = [
            (Shell::Bash, "bash-completion/completions", name.clone()),
            (Shell::Fish, "fish/vendor_completions.d", format!("{name}.fish")),
            (Shell::Zsh, "zsh/site-functions", format!("_{name}")),
        ];
        let write = || {
            let pages = self.folder.join("man/man1");
            fs::create_dir_all(&pages)?;
            clap_mangen::generate_to(program.clone(), pages)?;
            for (shell, folder, file) in shells {
                let (folder, mut script) = (self.folder.join(folder), Vec::new());
                clap_complete::generate(shell, &mut program, &name, &mut script);
                fs::create_dir_all(&folder)?;
                fs::write(folder.join(file), script)?;
            }
            std::io::Result::Ok(())
        };
        write().with_context(|| format!("cannot write under {}", self.folder.display()))
    }
}
