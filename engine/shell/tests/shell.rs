//! The shell on a disk kept in memory, as in the page. Transcripts on the real disk are in tests/terminal.

use std::cell::Cell;
use std::rc::Rc;

use async_trait::async_trait;
use futures::executor::block_on;
use skep_driver::{Cancel, Client, Clock, Host, Session};
use skep_error::{Error, Result};
use skep_plan::task::{TaskReport, TaskSpec};
use skep_scheduler::Workers;
use skep_shell::{Event, Shell};
use skep_store::{BlockId, Buffer, MemoryStore};

const SCRIPT: &str = include_str!("../../../tests/terminal/language.sh");
const NOISE: [&str; 24] = [
    "(",
    ")",
    "((",
    "{",
    "}",
    "${",
    "$(",
    "`",
    "'",
    "\"",
    "\\",
    "<<",
    ">",
    "|",
    "&",
    ";",
    "\n",
    " -",
    "*",
    "[",
    "茶",
    "0",
    "-1",
    "99999999999999999999",
];

/// Stands at noon on 1 March 2024, and presses Ctrl-C when its patience runs out.
#[derive(Default)]
struct ImpatientClock {
    patience: Cell<u32>,
    cancel: Cancel,
}

#[async_trait(?Send)]
impl Clock for ImpatientClock {
    fn now_millis(&self) -> f64 {
        1_709_294_400_000.0
    }

    async fn breathe(&self) {
        match self.patience.get() {
            0 => self.cancel.request(),
            left => self.patience.set(left - 1),
        }
    }
}

struct NoWorkers;

#[async_trait(?Send)]
impl Workers for NoWorkers {
    fn capacity(&self) -> usize {
        1
    }

    async fn run(&self, _: TaskSpec) -> Result<TaskReport> {
        Err(Error::system("these tests run no jobs"))
    }

    async fn read_scratch(&self, block: BlockId) -> Result<Buffer> {
        Err(skep_store::missing_block(block))
    }

    fn release_scratch(&self, _: &[BlockId]) {}

    fn cancel(&self) {}
}

struct Terminal {
    clock: Rc<ImpatientClock>,
    session: Session,
    shell: Shell,
}

impl Terminal {
    fn new() -> Self {
        let clock = Rc::new(ImpatientClock::default());
        let host = Host {
            store: Rc::new(MemoryStore::default()),
            clock: clock.clone(),
            workers: Rc::new(NoWorkers),
            disk: None,
            seed: 0,
            cancel: clock.cancel.clone(),
            keeps_history: false,
        };
        let mut session = block_on(Session::open(host, Client::new("root"))).unwrap();
        skep_shell::attach(&mut session);
        Self { clock, shell: Shell::new(&session), session }
    }

    /// Types lines, and gives what the screen then shows.
    fn enter(&mut self, lines: &str) -> String {
        self.clock.patience.set(500);
        self.clock.cancel.clear();
        let mut screen = Vec::new();
        let mut show = |event: Event| match event {
            Event::Stdout(bytes) | Event::Stderr(bytes) => screen.extend_from_slice(bytes),
            Event::Edit(file) => screen.extend(format!("[edit {file}]").bytes()),
            Event::Clear => screen.clear(),
        };
        block_on(self.shell.feed(&mut self.session, lines, &mut show));
        String::from_utf8_lossy(&screen).into_owned()
    }

    fn offers(&self, line: &str) -> Vec<String> {
        let completion = self.shell.complete(&self.session, line);
        completion.candidates.iter().map(|candidate| format!("{}{candidate}", &line[..completion.start])).collect()
    }
}

#[test]
fn endless_work_ends_and_the_shell_goes_on() {
    let mut terminal = Terminal::new();
    assert_eq!(
        terminal.enter("tea=green; while :; do (tea=black; until false; do :; done); done\necho skipped"),
        "^C\n"
    );
    assert_eq!(terminal.enter("echo $? $tea"), "130 green\n");
    assert_eq!(terminal.enter("while :; do tea=\"$tea$tea\"; done"), "bash: a word or variable holds at most 64 MiB\n");
    assert_eq!(
        terminal.enter("echo {1..9999}{1..999}"),
        "bash: a command has at most 1000000 words, of 64 MiB in all\n"
    );
    let recursion = format!("f() {{ echo {}$(f){}; }}; f", "${a:-".repeat(40), "}".repeat(40));
    assert_eq!(terminal.enter(&recursion), "bash: commands are nested more than 100 deep\n");
    assert_eq!(terminal.enter(&"( ".repeat(1000)), "bash: nested more than 48 deep\n");
}

#[test]
fn dates_count_from_the_clock() {
    let shown =
        Terminal::new().enter("date; date -d yesterday +%F; date -d '-1 month' +%Y%m; TZ=Asia/Shanghai date +%R");
    assert_eq!(shown, "Fri Mar  1 12:00:00 UTC 2024\n2024-02-29\n202402\n20:00\n");
}

#[test]
fn cat_takes_typed_lines_until_the_end_of_input() {
    let mut terminal = Terminal::new();
    assert_eq!(terminal.enter("cat > teas.txt\ngreen $1\nblack"), "");
    block_on(terminal.shell.end_input(&mut terminal.session, &mut |_| {}));
    assert_eq!(terminal.enter("cat teas.txt; vim teas.txt"), "green $1\nblack\n[edit file:/root/teas.txt]");
}

#[test]
fn hive_keeps_its_configuration_and_log_on_the_local_disk() {
    let mut terminal = Terminal::new();
    terminal.enter(
        "cd $HIVE_HOME/conf; sed -i '/^  <!--/d; /^  -->/d; s/header/current.db/' hive-site.xml\nhive\nuse nowhere;",
    );
    assert_eq!(terminal.shell.prompt().text, "hive (default)> ");
    assert!(terminal.enter("!clear;\nquit;\ncat /tmp/root/hive.log").contains("ERROR [main] ql.Driver: FAILED"));

    terminal.enter("sed 's#= .*#= /var/log/hive#' hive-log4j2.properties.template > hive-log4j2.properties");
    assert_eq!(terminal.enter("hive -S -e 'use default'; ls /var/log/hive"), "hive.log\n");
    terminal.enter("hive");
    assert_eq!(terminal.shell.history(), ["use nowhere;", "!clear;", "quit;"]);
}

#[test]
fn the_terminal_leaves_the_editors_session_alone() {
    let mut terminal = Terminal::new();
    terminal.enter("su - amy\nhive\ncreate database shop; use shop; create temporary table cup (size int);");
    let client = &terminal.session.client;
    assert_eq!((&*client.user, &*client.catalog.database), ("root", "default"));
    assert!(terminal.session.metastore().table("shop", "cup").is_none());
    assert!(terminal.enter("show tables;").contains("cup"));
    assert_eq!(terminal.enter("exit;\npwd\nexit\nwhoami"), "/home/amy\nroot\n");
}

#[test]
fn completion_knows_which_disk_a_path_is_on() {
    let mut terminal = Terminal::new();
    terminal.enter("mkdir 数据; touch 数据/teas.txt; hive -e 'create table teas (price int)'");
    assert_eq!(terminal.offers("ls | bee"), ["ls | beeline"]);
    assert_eq!(terminal.offers("hadoop fs -put 数据/t"), ["hadoop fs -put 数据/teas.txt"]);
    assert_eq!(terminal.offers("hadoop fs -put a /user/h"), ["hadoop fs -put a /user/hive/"]);
    terminal.enter("hive");
    assert_eq!(terminal.offers("select pric"), ["select price"]);
    assert_eq!(terminal.offers("SELECT * FROM default.t"), ["SELECT * FROM default.teas"]);
    assert_eq!(terminal.offers("load data local inpath '/root/数"), ["load data local inpath '/root/数据/"]);
}

#[test]
fn damaged_commands_leave_a_working_shell() {
    let others = "hadoop fs -put -f teas.csv /tmp/a; hdfs dfs -ls -R /t*; hadoop fs -stat %n /tmp; hadoop fs -chmod -R g+w /tmp
                  hive -d a=1 -e 'set a'; beeline -u jdbc:hive2://h/default --outputformat=dsv -e '!tables' -e 'show tables'";
    let lines: Vec<_> = SCRIPT.lines().chain(others.lines().cycle().take(20)).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut terminal = Terminal::new();
        terminal
            .enter("echo '3,龙井,7.5' | tee notes.txt > teas.csv; name='green tea' day=2024-06-01 file=/a/b.gz n=70");
        for _ in 0..30 {
            let mut line = (*random.choice(&lines).unwrap()).to_owned();
            let start = line.floor_char_boundary(random.usize(..=line.len()));
            let end = line.floor_char_boundary(start + random.usize(..3));
            line.replace_range(start..end, random.choice(NOISE).unwrap());
            terminal.offers(&line[..start]);
            terminal.enter(&line);
            terminal.shell.interrupt();
        }
        while terminal.shell.is_in_program() {
            block_on(terminal.shell.end_input(&mut terminal.session, &mut |_| {}));
        }
        assert!(terminal.enter("echo alive").ends_with("alive\n"));
    }
}
