//! On Linux the binary is linked at a fixed address. Otherwise the loader patches some 50,000
//! pointers at every start, which takes longer than most commands.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
