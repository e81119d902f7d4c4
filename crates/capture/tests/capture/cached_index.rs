use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use oascope_capture::{Capture, CaptureError, Window};

use crate::made::{Maker, Saved, digest};

fn large(seed: u64) -> Saved {
    Maker::new("ptl", &["TestOa"], seed).run(8000, 500, 20).save()
}

/// Also tells whether the file had to be indexed.
fn open(saved: &Saved) -> (Capture, bool) {
    let (built, mut options) = (Arc::new(AtomicBool::new(false)), saved.options());
    let flag = built.clone();
    options.progress = Some(Arc::new(move |_| {
        flag.store(true, Ordering::Relaxed);
        true
    }));
    (Capture::open(&saved.path, &options).unwrap(), built.load(Ordering::Relaxed))
}

fn index_files(saved: &Saved) -> Vec<PathBuf> {
    let folders = fs::read_dir(saved.folder.path().join("cache/index")).unwrap();
    let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
    files.map(|file| file.unwrap().path()).collect()
}

#[test]
fn the_second_opening_uses_the_index_of_the_first() {
    let saved = large(1);
    let [(first, built), (second, built_again)] = [open(&saved), open(&saved)];
    assert_eq!((built, built_again), (true, false));
    assert_eq!(digest(&first), digest(&second));
    assert_eq!(format!("{:?}", first.info()), format!("{:?}", second.info()));
}

#[test]
fn a_damaged_index_is_rebuilt() {
    let saved = large(2);
    let expected = digest(&saved.open());
    let damages: [fn(&mut Vec<u8>); 2] = [
        |bytes| bytes.iter_mut().step_by(200).for_each(|byte| *byte ^= 1),
        |bytes| bytes.truncate(bytes.len() / 2),
    ];
    for damage in damages {
        for name in ["0", "1", "summary"] {
            let file = index_files(&saved).into_iter().find(|file| file.ends_with(name)).unwrap();
            let mut bytes = fs::read(&file).unwrap();
            damage(&mut bytes);
            fs::write(&file, &bytes).unwrap();
            assert_eq!(digest(&saved.open()), expected, "{name}");
            assert_ne!(fs::read(&file).unwrap(), bytes, "{name}");
        }
    }
}

#[test]
fn another_file_under_the_same_name_gets_its_own_index() {
    let (saved, other) = (large(3), large(4));
    saved.open();
    fs::rename(&other.path, &saved.path).unwrap();
    let (capture, built) = open(&saved);
    assert!(built);
    assert_eq!(digest(&capture), digest(&large(4).open()));
}

#[test]
fn a_cache_that_cannot_be_written_does_no_harm() {
    let saved = large(5);
    fs::write(saved.folder.path().join("cache"), "a file in place of the folder").unwrap();
    assert_eq!(digest(&saved.open()), digest(&large(5).open()));
}

#[test]
fn cancelling_leaves_no_index() {
    let saved = large(6);
    let mut options = saved.options();
    options.progress = Some(Arc::new(|done| done < 0.3));
    assert!(matches!(Capture::open(&saved.path, &options), Err(CaptureError::Cancelled)));
    assert_eq!(index_files(&saved), Vec::<PathBuf>::new());
}

#[test]
fn a_file_that_shrinks_while_open_is_an_error() {
    let saved = large(7);
    let capture = saved.open();
    fs::File::options().write(true).open(&saved.path).unwrap().set_len(100_000).unwrap();
    let result = capture.total(&capture.select_measured(), &Window::default(), false);
    assert!(matches!(result, Err(CaptureError::Changed { .. })));
}
