mod against_a_plain_loop;
mod cached_index;
mod files;
mod r#gen;
mod made;
mod rotation;
