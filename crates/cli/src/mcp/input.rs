//! Stdin, with the messages mended that the JSON parser would refuse. A refused message gets no reply, ever.

use std::io::{self, BufRead, Read};

use askform_contracts::MAX_CALL_BYTES;
use askform_contracts::internal::readable_json;
use tokio::io::{AsyncRead, AsyncWriteExt, duplex};
use tokio::runtime::Handle;

/// Escapes can make a call of the greatest size this long.
const MAX_LINE_BYTES: u64 = 16 * MAX_CALL_BYTES as u64;

pub(super) fn mended_stdin() -> impl AsyncRead + Send + Unpin {
    let (mut writer, reader) = duplex(1 << 16);
    let runtime = Handle::current();
    std::thread::spawn(move || -> io::Result<()> {
        let mut stdin = io::stdin().lock();
        loop {
            let mut line = Vec::new();
            if stdin.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
                return Ok(());
            }
            runtime.block_on(writer.write_all(readable_json(&String::from_utf8_lossy(&line)).as_bytes()))?;
        }
    });
    reader
}
