//! Up to each limit a shader works, however small the caller's stack. Past it comes an error.

use std::thread;

use vertex_pull::{Options, compile};

use crate::outcome::{assert_says, refusal, refused};
use crate::shapes::{CHAINS, NESTS, SEQUENCES};

/// Compiles on half the smallest stack that a main thread gets.
fn outcome(wgsl: &str) -> Result<(), String> {
    let options = Options::new().texture_builtins(true);
    let run = || {
        compile(wgsl, &[], &options)
            .map(drop)
            .map_err(|error| error.to_string())
    };
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(512 << 10);
        thread.spawn_scoped(scope, run).unwrap().join().unwrap()
    })
}

#[test]
fn chains_of_1000_work_and_those_of_40000_are_refused() {
    for (name, shape) in CHAINS {
        for size in [2, 4, 16, 1000] {
            assert_eq!(outcome(&shape(size)), Ok(()), "{name} of {size}");
        }
        assert_says(
            &outcome(&shape(40_000)).unwrap_err(),
            &["<source>:1: ", "too long", "32768"],
        );
    }
}

#[test]
fn the_longest_chain_of_branches_is_parsed_and_dropped() {
    let chain = |count| {
        format!(
            "fn f(b: bool) {{ if b {{}}{} }}",
            " else if b {}".repeat(count)
        )
    };
    assert_eq!(outcome(&chain(5400)), Ok(()));
    assert_says(&outcome(&chain(5500)).unwrap_err(), &["too long"]);
}

#[test]
fn brackets_nest_as_deep_as_naga_takes_them() {
    for (name, shape) in NESTS {
        for size in [2, 3, 124] {
            assert_eq!(outcome(&shape(size)), Ok(()), "{name} of {size}");
        }
        assert_says(
            &outcome(&shape(20_000)).unwrap_err(),
            &["<source>:1: ", "more than"],
        );
    }
    let parentheses = NESTS[0].1;
    assert_eq!(
        outcome(&format!(
            "const a = {}1{};",
            "(".repeat(198),
            ")".repeat(198)
        )),
        Ok(())
    );
    assert_says(
        &outcome(&parentheses(199)).unwrap_err(),
        &["more than 198 brackets"],
    );
}

#[test]
fn declarations_may_build_on_each_other() {
    for (name, shape) in SEQUENCES {
        let nests_types = ["arrays", "structs"].contains(&name);
        for size in [100, if nests_types { 255 } else { 1000 }] {
            assert_eq!(outcome(&shape(size)), Ok(()), "{name} of {size}");
        }
        if nests_types {
            assert_says(
                &outcome(&shape(256)).unwrap_err(),
                &[":1: `T0` nests more than 255 types"],
            );
        }
    }
    let functions = SEQUENCES[0].1;
    assert_says(
        &outcome(&functions(50_000)).unwrap_err(),
        &[":50001: ", "50000 declarations"],
    );
}

/// Forty lines, each made from `pattern` with `A` for its own name and `B` for that of the one before.
fn forty(pattern: &str) -> Vec<String> {
    let line = |i| {
        pattern
            .replace('A', &format!("n{i}_"))
            .replace('B', &format!("n{}_", i - 1))
    };
    (1..=40).map(line).collect()
}

#[test]
fn what_doubles_with_each_line_is_refused() {
    let arrays = forty("const A = array(B, B);\n");
    let backwards: Vec<_> = arrays.iter().rev().cloned().collect();
    for wgsl in [
        format!(
            "const n0_ = 1; {} fn f() {{ _ = n40_[0]; }}",
            arrays.concat()
        ),
        format!(
            "fn f() {{ _ = n40_[0]; }} {} const n0_ = 1;",
            backwards.concat()
        ),
        format!(
            "fn f() {{ const n0_ = 1; {} var v = n40_; }}",
            arrays.concat()
        ),
        format!(
            "fn f() {{ const c = 1; {} var v = c; {} }}",
            "{ const c = array(c, c);".repeat(40),
            "}".repeat(40)
        ),
        format!(
            "alias n0_ = u32; {} var<private> v: n40_;",
            forty("struct A { a: B, b: B }\n").concat()
        ),
    ] {
        refused(&wgsl, &[], &Options::new(), &["has over 4000000 parts"]);
    }
}

#[test]
fn what_only_looks_as_if_it_doubled_works() {
    for pattern in [
        "const A = max(B, B) + B - B;",
        "const A = array(B[0], B[1], B[0]);",
        "const A = vec2(B.y, B.x);",
        "const A = array(B, B)[1];",
        "const A = array(B, B)[0] + array(B, B)[1] - B;",
    ] {
        let wgsl = format!("const n0_ = vec2(1, 2); {}", forty(pattern).concat());
        assert_eq!(outcome(&wgsl), Ok(()), "{pattern}");
    }
}

#[test]
fn an_element_of_a_table_is_not_as_large_as_the_table() {
    let list = |item: &str, count| vec![item; count].join(", ");
    let table = format!(
        "const LUT = array({}); const PEAK = LUT[0];",
        list("0.5", 2040)
    );
    for (item, count) in [("PEAK", 2040), ("LUT", 60)] {
        let wgsl = format!("{table} const OUT = array({});", list(item, count));
        assert_eq!(outcome(&wgsl), Ok(()), "{item}");
    }
}

#[test]
fn the_text_may_have_8_mib() {
    let sized = |size: usize| format!("const C = 1;//{}", " ".repeat(size - 14));
    assert_eq!(outcome(&sized(8 << 20)), Ok(()));
    refused(
        &sized((8 << 20) + 1),
        &[],
        &Options::new(),
        &["limit of 8 MiB"],
    );
}

#[test]
fn a_message_is_short_however_long_its_line_or_its_cause() {
    let cycle: Vec<_> = (0..2000)
        .map(|i| format!("const c{i} = c{};\n", (i + 1) % 2000))
        .collect();
    for (wgsl, place) in [
        (
            format!("const a = 1;{}const b = c;", " ".repeat(100_000)),
            "<source>:1:100023: ",
        ),
        (
            format!("const b = {};", "é".repeat(100_000)),
            "<source>:1:11: ",
        ),
        (")".repeat(100_000), "<source>:1:1: "),
        (cycle.concat(), "cyclic"),
    ] {
        let message = refusal(&wgsl, &[], &Options::new());
        assert!(message.len() < 4000, "{} bytes", message.len());
        assert_says(&message, &[place]);
    }
}
