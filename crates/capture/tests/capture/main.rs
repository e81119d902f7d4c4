mod against_a_plain_loop;
mod cached_index;
mod files;
mod made;
mod rotation;
mod zones;
