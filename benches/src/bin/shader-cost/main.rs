//! What fetching a vertex costs on a Radeon, by the listings of Mesa's compiler. It needs no GPU.
//!
//! The driver reads its options from the environment and prints to the standard error. So this
//! program starts itself once for each GPU, and reads what that process prints.

mod cases;
mod listing;
mod radeon;

use std::collections::HashMap;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context as _, Result, ensure};
use benches::Table;
use cases::{Case, Way};
use listing::Cost;
use radeon::Radeon;

/// A name for people, and one for the driver.
const GPUS: [(&str, &str); 2] = [("RDNA 2", "navi21"), ("Polaris", "polaris10")];

/// Debian's package is `mesa-vulkan-drivers`.
const DRIVER: &str = "/usr/share/vulkan/icd.d/radeon_icd.x86_64.json";

/// Starts the line that comes before each listing.
const MARK: &str = "\n==== ";

fn main() -> Result<()> {
    let cases = cases::all()?;
    let argument = env::args().nth(1);
    if argument.as_deref() == Some("--compile") {
        return compile(&cases);
    }
    let driver = argument.unwrap_or_else(|| DRIVER.into());
    ensure!(
        fs::exists(&driver)?,
        "`{driver}` does not exist\nusage: shader-cost [the radeon_icd file of Mesa's Vulkan driver]"
    );
    for (gpu, family) in GPUS {
        let output = Command::new(env::current_exe()?)
            .arg("--compile")
            .env("VK_DRIVER_FILES", &driver)
            .env("RADV_FORCE_FAMILY", family)
            // Culling in the shader would compile the fetch twice.
            .env("RADV_DEBUG", "shaders,shaderstats,nocache,nonggc")
            .output()?;
        let listings = String::from_utf8_lossy(&output.stderr);
        let path = env::current_exe()?.with_file_name(format!("{family}.txt"));
        fs::write(&path, &output.stderr)?;
        eprintln!("The listings are in {}.", path.display());
        ensure!(
            output.status.success(),
            "compiling for {gpu} failed, and that file ends with the cause"
        );
        let driver = String::from_utf8_lossy(&output.stdout);
        print(&format!("{gpu} ({}):", driver.trim()), &cases, &listings)?;
    }
    Ok(())
}

fn title(case: &Case, contender: usize, clamps: bool) -> String {
    let way = case.contenders[contender].way;
    let clamps = if clamps { "with" } else { "without" };
    format!(
        "{}: {way:?} (number {contender}), {clamps} clamps",
        case.title
    )
}

fn compile(cases: &[Case]) -> Result<()> {
    let radeon = Radeon::open()?;
    for case in cases {
        for (number, contender) in case.contenders.iter().enumerate() {
            for clamps in [false, true] {
                eprintln!("{MARK}{}", title(case, number, clamps));
                radeon.compile(contender, clamps)?;
            }
        }
    }
    Ok(())
}

fn print(caption: &str, cases: &[Case], listings: &str) -> Result<()> {
    let sections = listings.split(MARK).filter_map(|it| it.split_once('\n'));
    let sections: HashMap<_, _> = sections.collect();
    let head = [
        "case",
        "clamps",
        "native",
        "Tint's way",
        "by hand",
        "ours",
        "ours / by hand",
    ];
    let table = Table::new(caption, &head);
    for case in cases {
        for clamps in [false, true] {
            let mut costs = Vec::new();
            for (number, contender) in case.contenders.iter().enumerate() {
                let title = title(case, number, clamps);
                let cost = sections.get(&*title).and_then(|it| Cost::of(it));
                costs.push((
                    contender.way,
                    cost.with_context(|| format!("no listing for {title}"))?,
                ));
            }
            let best = |way| {
                let costs = costs.iter().filter(|it| it.0 == way).map(|it| it.1);
                costs.min_by_key(|cost| cost.instructions())
            };
            let cell = |way| best(way).map(|cost| cost.to_string()).unwrap_or_default();
            let instructions = |way| best(way).map_or(f64::NAN, |it| it.instructions().into());
            table.row(&[
                &if clamps { "" } else { case.title },
                &if clamps { "yes" } else { "no" },
                &cell(Way::Native),
                &cell(Way::Tint),
                &cell(Way::ByHand),
                &cell(Way::Ours),
                &format!("{:.2}", instructions(Way::Ours) / instructions(Way::ByHand)),
            ]);
        }
    }
    Ok(())
}
