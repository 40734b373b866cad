//! Fuzzy weak squares and pins, after Hakobyan and Vahradyan (2016).
