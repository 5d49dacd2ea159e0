//! Files that players download, and that organisers bring.
