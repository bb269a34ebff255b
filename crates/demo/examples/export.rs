//! Writes the demo's DAT files and its map into a folder, to inspect them or to edit the map.

use std::path::PathBuf;

use arwic_dat::Role;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: export FOLDER")?);
    std::fs::create_dir_all(&folder)?;
    for (role, bytes) in [Role::Portal, Role::Language].into_iter().zip(arwic_demo::archives()) {
        std::fs::write(folder.join(role.file_name()), bytes)?;
    }
    Ok(std::fs::write(folder.join("demo.map"), arwic_demo::map().to_text())?)
}
