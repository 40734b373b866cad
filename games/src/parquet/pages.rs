//! Weighs the pages of a row group by their headers, before any is unpacked.

use std::io;

use polars_buffer::Buffer;
use polars_parquet_format::PageHeader;
use polars_parquet_format::thrift::protocol::TCompactInputProtocol;

use crate::limits;

/// About how much is decoded at once.
const SLICE_BYTES: usize = 64 << 20;
/// What a decoded value takes, besides any text.
const VALUE_BYTES: usize = 16;

/// How many of a group's `rows` to decode at once, given the stored bytes of its columns.
pub(crate) fn rows_at_once(columns: Vec<Buffer<u8>>, rows: usize) -> io::Result<usize> {
    let mut resident = 0_usize;
    let mut row_bytes = 1_usize;
    for column in columns {
        let weight = Weight::of(&column)?;
        resident = resident.saturating_add(weight.dictionary + weight.largest_page);
        let values_a_row = weight.values.div_ceil(rows);
        row_bytes = row_bytes.saturating_add(weight.value_bytes.saturating_mul(values_a_row));
    }
    if resident.max(row_bytes) > limits::PAGE_BYTES {
        let limit = limits::PAGE_BYTES >> 20;
        return Err(io::Error::other(format!(
            "its pages unpack to more than the limit of {limit} MB; write it with smaller row groups"
        )));
    }
    Ok((SLICE_BYTES / row_bytes).max(1))
}

#[derive(Default)]
struct Weight {
    dictionary: usize,
    largest_page: usize,
    values: usize,
    /// The mean size of a value, on the page where that is greatest.
    value_bytes: usize,
}

impl Weight {
    fn of(mut stored: &[u8]) -> io::Result<Self> {
        let damaged = || io::Error::other("it is damaged: a page of Parquet has a bad header");
        let size = |size: i32| usize::try_from(size).map_err(|_| damaged());
        let mut weight = Self::default();
        while !stored.is_empty() {
            let mut protocol = TCompactInputProtocol::new(&mut stored, limits::RECORD_BYTES);
            let header = PageHeader::read_from_in_protocol(&mut protocol).map_err(|_| damaged())?;
            stored = stored.get(size(header.compressed_page_size)?..).ok_or_else(damaged)?;
            let bytes = size(header.uncompressed_page_size)?;
            if let Some(page) = header.dictionary_page_header {
                weight.dictionary += bytes + VALUE_BYTES * size(page.num_values)?;
                continue;
            }
            let values = header.data_page_header.map(|page| page.num_values);
            let values =
                size(values.or(header.data_page_header_v2.map(|it| it.num_values)).unwrap_or(0))?;
            weight.largest_page = weight.largest_page.max(bytes);
            weight.values += values;
            weight.value_bytes = weight.value_bytes.max(VALUE_BYTES + bytes / values.max(1));
        }
        Ok(weight)
    }
}
