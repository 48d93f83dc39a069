//! A bad line between a browser and a server: it delays the requests that record, drops them, and cuts their replies.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use fastrand::Rng;

use super::Server;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quality {
    Good,
    Patchy,
    Down,
}

pub struct Line {
    pub url: String,
    weather: Arc<Mutex<(Quality, Rng)>>,
}

impl Line {
    pub fn to(server: &Server, seed: u64) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let weather = Arc::new(Mutex::new((Quality::Good, Rng::with_seed(seed))));
        let (shared, address) = (weather.clone(), server.url.replace("http://", ""));
        thread::spawn(move || {
            for client in listener.incoming().map_while(Result::ok) {
                let (weather, address) = (shared.clone(), address.clone());
                thread::spawn(move || carry(&client, &address, &weather));
            }
        });
        Self { url, weather }
    }

    pub fn set(&self, quality: Quality) {
        self.weather.lock().unwrap().0 = quality;
    }
}

/// One request and its reply. Pages always load, so that a reload can be tried while saves fail.
fn carry(mut client: &TcpStream, address: &str, weather: &Mutex<(Quality, Rng)>) -> io::Result<()> {
    let (mut reader, mut head, mut length) = (BufReader::new(client), String::new(), 0);
    loop {
        let mut line = String::new();
        reader.read_line(&mut line)?;
        match line.to_lowercase().trim().split_once(": ") {
            _ if line.trim().is_empty() => break,
            Some(("connection", _)) => continue,
            Some(("content-length", given)) => length = given.parse().unwrap(),
            _ => {}
        }
        head += &line;
    }
    let mut body = vec![0; length];
    reader.read_exact(&mut body)?;
    let (is_dropped, is_cut, delays) = match &mut *weather.lock().unwrap() {
        _ if !head.starts_with("POST") => (head.is_empty(), false, [0, 0]),
        (Quality::Good, _) => (false, false, [0, 0]),
        (Quality::Down, _) => (true, false, [0, 0]),
        (Quality::Patchy, random) => {
            (random.u8(..5) == 0, random.u8(..4) == 0, [random.u64(..400), random.u64(..400)])
        }
    };
    if is_dropped {
        return Ok(());
    }
    thread::sleep(Duration::from_millis(delays[0]));
    let (mut server, mut reply) = (TcpStream::connect(address)?, Vec::new());
    server.write_all(&[head.as_bytes(), b"Connection: close\r\n\r\n", &body].concat())?;
    server.read_to_end(&mut reply)?;
    thread::sleep(Duration::from_millis(delays[1]));
    client.write_all(if is_cut { &[] } else { &reply })
}
