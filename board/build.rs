//! Rebuilds the crate when a file is added to the page that it embeds.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
