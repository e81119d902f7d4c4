use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use oascope_testkit::{Home, Outcome, assert_says};
use serde_json::Value;

use crate::{assert_close, number, report, text_of};

const TOKEN_FILE: &str = "config/oascope/prometheus-token";
const STEADY: &str = "--workload shader-bound";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Also gives the app's URL and the endpoint's address.
fn serve(home: &Home, options: &str) -> (Running, String, String) {
    let mut command =
        home.command(&format!("serve --prometheus 0 --device sim:ptl --window 250ms {options}"));
    let mut server = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let (app, endpoint) = (lines.next().unwrap(), lines.next().unwrap());
    (server, app, endpoint.trim_start_matches("http://").trim_end_matches("/metrics").to_owned())
}

fn get(address: &str, path: &str, host: &str, token: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    let request = format!(
        "GET {path} HTTP/1.0\r\nHost: {host}\r\nAuthorization: Bearer {}\r\n\r\n",
        token.trim()
    );
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
}

fn until<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn the_sensors_alone_are_offered_in_their_units() {
    let home = Home::new();
    let (_server, _, address) = serve(&home, "--sensors-only");
    let token = text_of(&home, TOKEN_FILE);
    let page = until("values", || {
        Some(get(&address, "/metrics", &address, &token).1).filter(|page| page.contains("watts"))
    });
    assert_says(&page, &["gpu_power_watts gauge", "gpu_energy_joules_total counter", "_celsius"]);
    assert!(!page.contains("gpu_time"), "{page}");
}

#[test]
fn promtool_finds_no_fault_in_the_page() {
    let home = Home::new();
    for set in ["RenderBasic", "VectorEngineProfile", "TestOa"] {
        let (_server, _, address) = serve(&home, &format!("--set {set}"));
        let token = text_of(&home, TOKEN_FILE);
        let page = until("values", || {
            Some(get(&address, "/metrics", &address, &token).1)
                .filter(|page| page.contains("core_frequency_hertz"))
        });
        assert_says(
            &page,
            &[
                "TYPE oascope_gpu_time_seconds_total counter",
                "frequency_hertz gauge",
                "simulated=\"true\"",
            ],
        );
        let page = File::open(home.write("page.txt", page)).unwrap();
        Outcome::of(home.program("promtool").args(["check", "metrics"]).stdin(page)).success();
    }
}

#[test]
fn the_endpoint_is_on_loopback_behind_a_lasting_token_of_its_own() {
    let home = Home::new();
    let (server, app, address) = serve(&home, "");
    let token = text_of(&home, TOKEN_FILE);
    assert!(address.starts_with("127.0.0.1:"));
    assert_eq!(home.path(TOKEN_FILE).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let (app_address, app_token) =
        app.trim_start_matches("http://").split_once("/?token=").unwrap();
    for (to, path, host, token, status) in [
        (address.as_str(), "/metrics", "localhost", token.as_str(), 200),
        (&address, "/metrics", "localhost", "", 401),
        (&address, "/metrics", "localhost", app_token, 401),
        (&address, "/metrics", "elsewhere.example", &token, 403),
        (&address, "/api", "localhost", &token, 404),
        (app_address, "/", "localhost", &token, 401),
    ] {
        assert_eq!(get(to, path, host, token).0, status, "{path} as {host}");
    }
    drop(server);
    let (_server, _, address) = serve(&home, "");
    assert_eq!(get(&address, "/metrics", "localhost", &token).0, 200);

    home.write("short", "abc\n");
    assert_says(
        &home.failure("serve --prometheus 0 --device sim:ptl --token-file short", 1),
        &["short", "16 or more"],
    );
    assert_says(&home.failure("serve --device sim:ptl", 2), &["--prometheus"]);
}

#[test]
fn prometheus_scrapes_the_values_that_report_gives() {
    let home = Home::new();
    let (_server, _, address) = serve(&home, STEADY);
    let configuration = format!(
        "global: {{ scrape_interval: 250ms }}\n\
         scrape_configs:\n\
         - job_name: gpu\n  \
           authorization: {{ credentials_file: {TOKEN_FILE} }}\n  \
           static_configs: [{{ targets: ['{address}'] }}]\n"
    );
    home.write("prometheus.yml", configuration);
    let mut command = home.program("prometheus");
    command.args([
        "--config.file=prometheus.yml",
        "--storage.tsdb.path=tsdb",
        "--web.listen-address=127.0.0.1:0",
    ]);
    let _prometheus =
        Running(command.stderr(File::create(home.path("log")).unwrap()).spawn().unwrap());
    let prometheus = until("Prometheus to listen", || {
        let log = text_of(&home, "log");
        let line = log.lines().find(|line| line.contains("Listening on"))?;
        Some(line.split_once("address=")?.1.trim().to_owned())
    });
    let query = |expression: &str| {
        let (_, body) =
            get(&prometheus, &format!("/api/v1/query?query={expression}"), "localhost", "");
        serde_json::from_str::<Value>(&body).ok()?["data"]["result"][0]["value"][1]
            .as_str()?
            .parse::<f64>()
            .ok()
    };
    let seconds = until("two seconds of values", || {
        query("oascope_measured_seconds_total").filter(|s| *s > 2.0)
    });

    home.simulate(
        "same.oascope",
        &format!("{STEADY} --period 10ms --duration {:.0}ms", seconds * 1e3),
    );
    let values = &report(&home, "same.oascope")[0]["values"];
    let read =
        query("sum(oascope_gpu_memory_byte_read_bytes_total)/sum(oascope_measured_seconds_total)");
    assert_close(
        read.unwrap(),
        number(&values["GPU_MEMORY_BYTE_READ"]) * 1e9 / number(&values["GpuTime"]),
        0.02,
    );
    assert_close(
        query("oascope_xve_active_ratio").unwrap(),
        number(&values["XVE_ACTIVE"]) / 100.0,
        0.1,
    );
    assert_close(
        query("oascope_avg_gpu_core_frequency_hertz").unwrap(),
        number(&values["AvgGpuCoreFrequency"]),
        0.1,
    );
    assert_eq!(query("resets(oascope_gpu_core_clocks_total%5B1m%5D)"), Some(0.0));
}

#[test]
fn counts_of_sets_that_take_turns_give_their_true_rate() {
    let home = Home::new();
    let counters =
        "--counters PIXEL_WRITE,XVE_INST_EXECUTED_ALU0_ALL,L3_MISS,XVE_INST_EXECUTED_FP32";
    home.simulate("run.oascope", &format!("--duration 2s {STEADY} --set RenderBasic"));
    let total = &report(&home, "run.oascope")[0]["values"];
    let true_rate = number(&total["PIXEL_WRITE"]) * 1e9 / number(&total["GpuTime"]);

    let (_server, _, address) = serve(&home, &format!("{STEADY} {counters}"));
    let token = text_of(&home, TOKEN_FILE);
    let rate = until("three seconds", || {
        let page = get(&address, "/metrics", &address, &token).1;
        let value = |name: &str| {
            page.lines()
                .find(|line| line.starts_with(name))?
                .rsplit(' ')
                .next()?
                .parse::<f64>()
                .ok()
        };
        let seconds = value("oascope_measured_seconds_total{").filter(|seconds| *seconds > 3.0)?;
        assert_says(&page, &["RenderBasic,"]);
        Some(value("oascope_pixel_write_total{")? / seconds)
    });
    assert_close(rate, true_rate, 0.15);
}
