//! Compiles the protos with protox, so that no protoc need be installed.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

/// What the service does not offer its users, and so leaves out of REST and reflection.
const UNSERVED: [&str; 2] = ["gps/v1/door.proto", "gps/inner/inner.proto"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=gps");
    println!("cargo::rerun-if-changed=google");
    let mut files = Vec::new();
    for entry in fs::read_dir("gps/v1")? {
        files.push(entry?.path());
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "proto"));
    files.retain(|file| !UNSERVED.iter().any(|unserved| file.ends_with(unserved)));
    files.sort();

    let mut compiler = protox::Compiler::new(["."])?;
    compiler.include_imports(true).include_source_info(true).open_files(files)?;
    // Only the encoded form keeps the options that REST and OpenAPI are derived from.
    let descriptors = PathBuf::from(env::var("OUT_DIR")?).join("descriptors.bin");
    fs::write(descriptors, compiler.encode_file_descriptor_set())?;

    compiler.open_files(UNSERVED)?;
    let mut config = tonic_prost_build::Config::new();
    config.enable_type_names();
    tonic_prost_build::configure()
        .build_transport(false)
        .codec_path("crate::codec::Codec")
        .compile_fds_with_config(compiler.file_descriptor_set(), config)?;
    Ok(())
}
