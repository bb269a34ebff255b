use arwic_common::file::AtomicFile;
use std::fs;
use std::io::{self, ErrorKind};

#[test]
fn the_old_file_stays_until_the_new_one_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    for file in [AtomicFile::new(&path), AtomicFile::new(&path).no_sync()] {
        file.write_bytes(b"old").unwrap();
        let failed = file.write(|out| {
            out.write_all(&[0; 1 << 20])?;
            assert_eq!(fs::read(&path)?, b"old");
            Err(io::Error::other("the disk is full"))
        });
        assert_eq!(failed.unwrap_err().to_string(), "the disk is full");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        file.write_bytes(b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn no_overwrite_spares_even_a_file_that_appears_during_the_write() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let file = AtomicFile::new(&path).no_overwrite();
    assert_eq!(file.write(|_| fs::write(&path, "theirs")).unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(file.write_bytes(b"ours").unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(fs::read(&path).unwrap(), b"theirs");
}

#[test]
fn a_folder_is_created_only_on_request_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a/b/file");
    assert_eq!(AtomicFile::new(&path).write_bytes(b"").unwrap_err().kind(), ErrorKind::NotFound);
    AtomicFile::new(&path).create_folder().write_bytes(b"").unwrap();
    assert!(path.is_file());
    let refusal = AtomicFile::new(folder.path()).write_bytes(b"").unwrap_err();
    assert_eq!(refusal.to_string(), "it is not a plain file");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [plain, usual, private, link] =
        ["plain", "usual", "private", "link"].map(|it| folder.path().join(it));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;

    fs::write(&plain, "").unwrap();
    AtomicFile::new(&usual).write_bytes(b"").unwrap();
    assert_eq!(mode(&usual), mode(&plain));
    AtomicFile::new(&private).owner_only().write_bytes(b"").unwrap();
    assert_eq!(mode(&private), 0o600);

    symlink(&private, &link).unwrap();
    AtomicFile::new(&link).write_bytes(b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&private).unwrap(), b"new");
    assert_eq!(mode(&private), 0o600);

    fs::set_permissions(&private, fs::Permissions::from_mode(0o400)).unwrap();
    assert_eq!(AtomicFile::new(&private).write_bytes(b"").unwrap_err().to_string(), "it is read-only");
}
