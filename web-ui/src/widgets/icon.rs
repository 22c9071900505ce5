//! Line icons on a 16-unit grid.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Alert,
    Book,
    Chart,
    Check,
    Chevron,
    Clock,
    Close,
    Code,
    Column,
    Copy,
    Database,
    Disk,
    Download,
    Eye,
    File,
    Fit,
    Folder,
    Graph,
    Hive,
    Link,
    Minus,
    Moon,
    More,
    Pencil,
    Play,
    Plus,
    Rename,
    Search,
    Step,
    Stop,
    Sun,
    Table,
    Text,
    Trash,
    Undo,
    Upload,
    Wand,
}

impl Icon {
    fn path(self) -> &'static str {
        match self {
            Self::Alert => "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
            Self::Book => {
                "M8 4.2C6.8 3.2 4.8 2.8 2 3v9.3c2.8-.2 4.8.2 6 1.2 1.2-1 3.2-1.4 6-1.2V3c-2.8-.2-4.8.2-6 1.2v9.3"
            }
            Self::Chart => "M2 13.5h12M4 11V7M8 11V3M12 11V6",
            Self::Check => "M3 8.5l3.2 3.2L13 4.5",
            Self::Chevron => "M6 4l4 4-4 4",
            Self::Clock => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 5v3l2 1.5",
            Self::Close => "M4 4l8 8M12 4l-8 8",
            Self::Code => "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
            Self::Column => "M5.5 2.5h5v11h-5zM5.5 6h5",
            Self::Copy => "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
            Self::Database => "M3 4c0-2.7 10-2.7 10 0S3 6.7 3 4v8c0 2.7 10 2.7 10 0V4M3 8c0 2.7 10 2.7 10 0",
            Self::Disk => "M2.5 3.5h11v7h-11zM1.5 13h13",
            Self::Download => "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
            Self::Eye => "M1.5 8c3-6 10-6 13 0-3 6-10 6-13 0zM8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z",
            Self::File => "M3.5 2h5.5l3.5 3.5V14h-9zM9 2v3.5h3.5",
            Self::Fit => "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
            Self::Folder => "M2 3.5h4L7.5 5H14v8H2z",
            Self::Graph => "M2 2.5h5v4H2zM9 9.5h5v4H9zM4.5 6.5v5H9",
            Self::Hive => "M2 14C2 6 4.5 2 8 2s6 4 6 12zM4 5.5h8M2.7 8.5h10.6M6.3 14v-1a1.7 1.7 0 0 1 3.4 0v1",
            Self::Link => "M6.5 9.5l3-3M7 4.5l1-1a3.1 3.1 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.1 3.1 0 0 1 3.5 8l1-1",
            Self::Minus => "M3.5 8h9",
            Self::Moon => "M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z",
            Self::More => "M3 7.5v1h.5v-1zM7.75 7.5v1h.5v-1zM12.5 7.5v1h.5v-1z",
            Self::Pencil => "M2.5 13.5l.8-3.3L11 2.5 13.5 5l-7.7 7.7z",
            Self::Play => "M4.5 3v10L13 8z",
            Self::Plus => "M8 3.5v9M3.5 8h9",
            Self::Rename => "M8.5 5H2v6h6.5M13 5h1v6h-1M10.8 3v10M9.3 2.5h3M9.3 13.5h3",
            Self::Search => "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5l3 3",
            Self::Step => "M3.5 3.5v9L10 8zM12.5 3.5v9",
            Self::Stop => "M4 4h8v8H4z",
            Self::Sun => {
                "M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM8 1.5V3M8 13v1.5M1.5 8H3M13 8h1.5M3.4 3.4l1 1M11.6 11.6l1 1M3.4 12.6l1-1M11.6 4.4l1-1"
            }
            Self::Table => "M2 3h12v10H2zM2 6.5h12M6.5 6.5V13",
            Self::Text => "M2.5 4h11M2.5 8h11M2.5 12h7",
            Self::Trash => "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.5 9h7l.5-9",
            Self::Undo => "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
            Self::Upload => "M8 10.5v-8M4.5 6L8 2.5 11.5 6M3 13.5h10",
            Self::Wand => "M2.5 13.5l7-7M11.5 2v3M10 3.5h3M13 8v2M12 9h2M5.5 2.5v2M4.5 3.5h2",
        }
    }

    pub fn html(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.path()} /></svg> }
    }
}
