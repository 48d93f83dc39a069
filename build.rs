fn main() {
    // The migrations are built in, and cargo doesn't notice a new file by itself.
    println!("cargo:rerun-if-changed=migrations");
}
