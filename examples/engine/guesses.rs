// The weights that an author might begin with. `elbowroom export` writes a file of this form.

#[derive(Clone, Copy)]
pub struct S(pub i32, pub i32);

pub const MATERIAL: [S; 5] = [S(100, 120), S(320, 300), S(330, 320), S(500, 530), S(950, 950)];
pub const PSQT: [[S; 64]; 6] = [[S(0, 0); 64]; 6];
pub const MOBILITY: [S; 4] = [S(4, 4), S(4, 4), S(2, 4), S(1, 2)];
pub const PASSED: [S; 8] = [S(0, 0), S(0, 10), S(5, 15), S(10, 25), S(20, 45), S(35, 75), S(60, 120), S(0, 0)];
pub const DOUBLED: S = S(-10, -20);
pub const OPEN_FILE: S = S(20, 10);
pub const BISHOP_PAIR: S = S(30, 50);
pub const TEMPO: S = S(10, 10);
