//! The dialog that exports the tables for a real Hive cluster.

use skep_protocol::{Reply, Request, Text};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::commands::download_bytes;
use crate::env::use_env;
use crate::hooks::use_local;
use crate::widgets::{Button, Icon, Modal};

const COMMANDS: &str = "unzip skep-export.zip\nsh skep-export/load.sh \\\n  -u jdbc:hive2://HOST:10000 -n USER";

#[derive(Default)]
struct Export {
    is_running: bool,
    notes: Vec<Text>,
}

#[component]
pub fn ClusterDialog() -> Html {
    let env = use_env();
    let export = use_local::<Export>();
    let start = with!([env, export] move |_| {
        export.update(|export| export.is_running = true);
        spawn_local(with!([env, export] async move {
            let mut done = Export::default();
            match env.engine.ask(&Request::ExportForCluster).await {
                Ok(Reply::ClusterExport { zip, notes }) => {
                    download_bytes("skep-export.zip", &zip);
                    done.notes = notes;
                }
                answer => answer.err().into_iter().for_each(|failure| env.complain(failure)),
            }
            export.update(|export| *export = done);
        }));
    });
    let Export { is_running, notes } = &*export.get();
    let label = if *is_running { t!(env, "Exporting…", "正在导出…") } else { t!(env, "Download", "下载") };
    let footer = Button::new(label, start).icon(Icon::Download).look("primary").disabled(*is_running).html();
    let contents = t!(
        env,
        "A zip with the DDL and the data files of all your tables and views, and a script that rebuilds them on real Hive. Copy it to a machine of the cluster, and run:",
        "zip 中有所有表和视图的 DDL、数据文件，以及在真实 Hive 上重建它们的脚本。把它复制到集群中的一台机器上，然后运行："
    );
    let afterwards = t!(
        env,
        "It replaces nothing on the cluster. To go on working there from this page, run skep serve --connect jdbc:hive2://HOST:10000.",
        "脚本不会覆盖集群上的任何内容。若想继续用这个界面操作集群，请运行 skep serve --connect jdbc:hive2://HOST:10000。"
    );
    let note = |note| html! { <div class="banner" role="note">{Icon::Alert.html()}<p>{env.say(note)}</p></div> };
    html! {
        <Modal title={t!(env, "Export for a cluster", "导出到集群")} {footer}>
            <p>{contents}</p>
            <pre class="commands" lang="en">{COMMANDS}</pre>
            <p>{afterwards}</p>
            {for notes.iter().map(note)}
        </Modal>
    }
}
