//! Reads games and scored positions in the forms that people have them.
