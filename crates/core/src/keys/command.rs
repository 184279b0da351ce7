//! Every command, with its name in the settings and its default keys.

use crate::lang::Lang;

/// A command and all of its keys.
pub type Binding = (Command, &'static [&'static str]);

macro_rules! commands {
    (
        rows { $($row:ident $row_name:literal $row_keys:expr,)* }
        editor { $($editor:ident $editor_name:literal $editor_keys:expr,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($row,)* $($editor,)* }

        impl Command {
    /// Whether it changes which options are marked, or their order.
    pub fn marks_options(self) -> bool {
        use Command::{ClearAll, ClearSection, Mark, MoveDown, MoveUp, SelectAll, ToggleAll, ToggleSection};
        matches!(self, Mark | ToggleSection | ClearSection | ToggleAll | SelectAll | ClearAll | MoveUp | MoveDown)
    }

            pub const ALL: &[Self] = &[$(Self::$row,)* $(Self::$editor,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$row => $row_name,)* $(Self::$editor => $editor_name,)* }
            }

            /// Whether it applies while an editor is open. The others apply to the rows.
            pub fn in_editor(self) -> bool {
                matches!(self, $(Self::$editor)|*)
            }

            pub fn defaults(self) -> &'static [&'static str] {
                match self { $(Self::$row => &$row_keys,)* $(Self::$editor => &$editor_keys,)* }
            }
        }
    };
}

commands! {
    rows {
        Up "up" ["up", "k", "ctrl+p"],
        Down "down" ["down", "j", "ctrl+n"],
        First "first" ["g", "home"],
        Last "last" ["G", "end"],
        PageUp "pageUp" ["pageup"],
        PageDown "pageDown" ["pagedown"],
        Mark "mark" ["space"],
        Confirm "confirm" ["enter"],
        Next "next" ["tab", "right"],
        Previous "previous" ["shift+tab", "left"],
        Note "note" ["n", "alt+n"],
        QuestionNote "questionNote" ["N"],
        ToggleSection "toggleSection" ["a"],
        ClearSection "clearSection" [],
        ToggleAll "toggleAll" ["A"],
        SelectAll "selectAll" [],
        ClearAll "clearAll" ["0"],
        MoveUp "moveUp" ["K"],
        MoveDown "moveDown" ["J"],
        Undo "undo" ["u", "alt+u"],
        Filter "filter" ["/"],
        Chat "chat" ["c"],
        PreviewUp "previewUp" ["shift+up"],
        PreviewDown "previewDown" ["shift+down"],
        Read "read" ["v", "alt+v"],
        Fold "fold" ["alt+o", "ctrl+]"],
        Help "help" ["?"],
        Back "back" ["escape"],
        StepBack "stepBack" [],
        AcceptRest "acceptRest" ["R", "alt+r"],
        Delegate "delegate" ["d", "alt+d"],
        DelegateRest "delegateRest" ["D", "alt+e"],
        PanLeft "panLeft" ["shift+left"],
        PanRight "panRight" ["shift+right"],
        SelectLines "selectLines" ["V"],
        NextMark "nextMark" ["]"],
        PreviousMark "previousMark" ["["],
        NextFile "nextFile" ["}"],
        PreviousFile "previousFile" ["{"],
        Outline "outline" ["f"],
        FoldLines "foldLines" ["z"],
        WholeText "wholeText" ["Z"],
        SendAgain "sendAgain" ["s"],
        Browser "browser" ["o", "alt+w"],
        RemoveImage "removeImage" ["alt+x"],
        PutBack "putBack" ["alt+p"],
    }
    editor {
        EditorSave "editorSave" ["enter"],
        EditorNext "editorNext" ["tab"],
        EditorPrevious "editorPrevious" ["shift+tab"],
        EditorExternal "editorExternal" ["ctrl+g"],
        EditorFold "editorFold" ["alt+o"],
        EditorLeave "editorLeave" ["escape"],
        EditorDiscard "editorDiscard" [],
    }
}

impl Command {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|command| command.name() == name)
    }

    /// Whether its keys with Alt also work while an editor is open.
    pub fn reaches_editor(self) -> bool {
        self.is_shortcut()
            || matches!(self, Self::Undo | Self::Read | Self::Browser | Self::RemoveImage | Self::PutBack)
    }

    /// Whether it can lose a key to the user's own binding without a warning, being one that a form works without.
    pub fn gives_way(self) -> bool {
        self.is_shortcut()
            || matches!(self, Self::Browser | Self::RemoveImage | Self::PutBack)
            || matches!(self, Self::PanLeft | Self::PanRight)
            || self.is_for_documents()
    }

    pub fn is_for_documents(self) -> bool {
        matches!(self, Self::SelectLines | Self::NextMark | Self::PreviousMark | Self::NextFile | Self::PreviousFile)
            || matches!(self, Self::Outline | Self::FoldLines | Self::WholeText | Self::SendAgain)
    }

    /// Whether the key guide lists it while the user is on a document's lines.
    pub fn is_for_reading(self) -> bool {
        self.is_for_documents()
            || matches!(self, Self::Note | Self::Filter | Self::Confirm | Self::Browser | Self::Back)
    }

    pub fn is_shortcut(self) -> bool {
        matches!(self, Self::AcceptRest | Self::Delegate | Self::DelegateRest)
    }

    pub fn help(self, lang: Lang) -> &'static str {
        lang.text(&format!("key.{}", self.name()))
    }
}
