//! Measures a PDF's compressed streams before hayro unpacks them. hayro sets no limit on their size, and it uses
//! what it can of a damaged one without saying so.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use hayro_interpret::hayro_syntax::{
    Filter, Pdf,
    object::{Name, Object, dict::keys},
};

use super::refusals::{damaged, too_large};
use crate::league::{Refusal, refuse};

const MOST_UNPACKED: u64 = 32 << 20;
const MOST_STREAMS: usize = 5000;

/// Opening a PDF unpacks its tables of objects, so this check can't ask hayro where the streams are. It measures
/// whatever follows the keyword that starts one.
pub fn check_before_opening(bytes: &[u8]) -> Result<(), Refusal> {
    const KEYWORD: &[u8] = b"stream";
    let keywords = (0..bytes.len()).filter(|&at| bytes[at] == b's' && bytes[at..].starts_with(KEYWORD));
    let mut room = MOST_UNPACKED;
    for (count, at) in keywords.filter(|&at| !bytes[..at].ends_with(b"end")).enumerate() {
        if count == MOST_STREAMS {
            return Err(too_large(format!("has more than {MOST_STREAMS} parts")));
        }
        // What follows may not be compressed at all, so a failure to unpack it means nothing here.
        unpacks_whole(bytes[at + KEYWORD.len()..].trim_ascii_start(), &mut room)?;
    }
    Ok(())
}

/// Checks the streams that reading the text may unpack, once they are decrypted. Pictures are never unpacked.
pub fn check_streams(pdf: &Pdf) -> Result<(), Refusal> {
    let mut room = MOST_UNPACKED;
    for object in pdf.objects() {
        let Object::Stream(stream) = object else { continue };
        if stream.dict().get::<Name<'_>>(keys::SUBTYPE).is_some_and(|subtype| &*subtype == keys::IMAGE) {
            continue;
        }
        match stream.filters()[..] {
            [] | [Filter::Ascii85Decode | Filter::AsciiHexDecode] => {}
            [Filter::FlateDecode] => {
                let packed = stream.raw_data();
                if !packed.is_empty() && !unpacks_whole(&packed, &mut room)? {
                    return Err(damaged());
                }
            }
            _ => refuse!(
                UnreadableFile,
                "this PDF is compressed in a way that can't be checked",
                "open it, and print it to a new PDF"
            ),
        }
    }
    Ok(())
}

/// Returns whether the stream unpacks without an error, and takes its unpacked size out of `room`.
fn unpacks_whole(packed: &[u8], room: &mut u64) -> Result<bool, Refusal> {
    let mut decoder = ZlibDecoder::new(packed).take(*room);
    let is_whole = io::copy(&mut decoder, &mut io::sink()).is_ok();
    *room = decoder.limit();
    if *room == 0 {
        return Err(too_large(format!("unpacks to more than {} MB", MOST_UNPACKED >> 20)));
    }
    Ok(is_whole)
}
