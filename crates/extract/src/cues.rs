//! Words that tip the balance where structure and question marks leave it open. The lists are model-written.
//!
//! A cue with spaces around it is a whole word. One without is found anywhere, as scripts with no spaces need.

pub(super) const OPTION_NAMES: &[&str] = &[
    "option", "approach", "alternative", "solution", "choice", "path", "opción", "opcion", "opção", "opzione",
    "optie", "opcja", "variante", "ansatz", "approche", "enfoque", "вариант", "варіант", "方案", "选项", "選項", "選択肢",
    "オプション", "案", "方式", "옵션", "방안",
];
/// These name an option only with a key after them.
pub(super) const KEYED_NAMES: &[&str] = &["scenario", "plan", "strategy", "concept", "direction", "interpretation"];

pub(super) const QUESTION_NAMES: &[&str] = &[
    "question", "decision", "frage", "pregunta", "pergunta", "domanda", "вопрос", "питання", "问题", "問題", "質問", "질문",
    "q",
];

/// The question is put to the reader.
pub(super) const ADDRESSED: &[&str] = &[
    " you ", " your ", " should ", " shall ", " may i ", " can i ", " do i ", " am i ", " do we ", " are we ",
    " can we ", " want ", " prefer", " ok ", " okay ", " sound ", " sounds ", " look right ", " look good ",
    " looks good ", " make sense ", " thoughts ", " agree", " proceed ", " go ahead ", " ready to ", " ready for ",
    " acceptable ", " is that right ", " is that correct ", " is this correct ", " approve", " which one ",
    " which approach ", " which option ", " soll ", " sollen ", " möchte", " willst ", " du ", " sie ", " quieres ",
    " quiere ", " prefiere", " te ", " debo ", " deseas ", " veux ", " voulez ", " tu ", " vous ", " dois ",
    " você ", " quer ", " deseja ", " devo ", " posso ", " vuoi ", " preferi", " хоти", " хоче", " вы ", " вам ",
    " ты ", " тебе ", " ви ", " нужно ли ", "你", "您", "是否", "吗", "嗎", "要不要", "需要我", "ますか", "ですか", "しょうか", "까요",
    "나요", "시겠", "가요", " هل ", " आप ", " bạn ", "ไหม",
];
/// A list of questions follows.
pub(super) const ANNOUNCING: &[&str] = &[
    " question", " clarif", " need to know ", " need from you ", " your input ", " to settle ", " to decide ",
    " decision", " confirm", " tell me ", " let me know ", " before i ", " before we ", " your call ", " unclear ",
    " fragen ", "rückfrage", " pregunta", " pergunta", " dúvida", " domande ", " вопрос", " уточн", " питан", "问题",
    "确认", "確認", "質問", "질문", "확인", "klärung", " klären ", "澄清", "教えてください",
];
/// The questions that follow are for the reader to think over, or are being shown and not asked.
pub(super) const NOT_ASKING: &[&str] = &[
    " faq ", " frequently ", " common questions ", " your question", " checklist ", " ask yourself ",
    " check yourself ", " quiz ", " practice sheet ", " practice questions ", " example questions ", " sample ",
    " troubleshooting ", " try asking ", " can ask ", " to verify ", " to check ", " research questions ",
    " interview questions ", " can answer ",
];
/// It asks for one of several.
pub(super) const CHOOSING: &[&str] = &[
    " which ", " prefer", " choose ", " pick ", " select ", " choice ", " welche", " cuál", " qué opción ",
    " prefier", " elige", " lequel ", " laquelle ", " quelle ", " quel ", " préf", " qual ", " quale ", " какой ",
    " какую ", " какое ", " выб", " який ", " обер", "哪", "选择", "倾向", "どれ", "どの", "どちら", "어느", "어떤", " أي ", " कौन",
];
/// It asks what to do, which may be one of the things just listed.
pub(super) const OPEN_ENDED: &[&str] = &[
    " what would you like ", " what do you want ", " how would you like ", " how do you want ",
    " what do you think ", " how should ", " what should ", " your call ", " thoughts ", " option ", " options ",
    " approach ", " direction ", " go with ", " these ", " resonate", " wie soll", " cómo ", " как поступ", "怎么",
    "如何", "どうし", "어떻게",
];
/// What is to be chosen has been named already.
pub(super) const POINTING: &[&str] = &[
    " these ", " them ", " one ", " ones ", " first ", " approach", " option", " way ", " route ", " path ",
    " direction ", " which would ", " which do ", " which sounds ", " which should ", " which number ",
    " which letter ",
];
/// It asks again for the choice that has just been offered.
pub(super) const ECHOES: &[&str] = &[
    " what s your prefer", " what s your take ", " what s your call ", " what do you think ", " sound ", " sounds ",
    " which of these ", " interests you ", " appeals ", " which is closest ", " which fits ", " work best ",
    " works best ", " your choice ", " your pick ",
];
/// Alternatives follow.
pub(super) const OFFERING: &[&str] = &[
    " option", " approaches ", " alternativ", " choices ", " ways ", " paths ", " possibilities ", " i can ",
    " i could ", " we can ", " we could ", " you can ", " you could ", " next steps ", " for example ", " e g ",
    " ones are ", " possible ", " wege ", " möglichkeit", " opcion", " opç", " вариант", " варіант", "方案", "选项",
    "選択肢", "候補", "옵션", "선택지",
];
/// With a colon, it leaves a question for a list to finish.
pub(super) const STEMS: &[&str] = &[
    " would you like ", " would you prefer ", " would you rather ", " do you want ", " do you prefer ",
    " want me to ", " should i ", " shall i ", " should we ", " shall we ", " did you mean ", " do you mean ",
    " could you either ", " could you do one of ", " i can do either ", " möchtest du ", " möchten sie ",
    " soll ich ", " quieres ", " prefieres ", " te gustaría ", " veux tu ", " voulez vous ", " souhaite",
    " você quer ", " gostaria ", " хотите ", " хочешь ", "你想", "您想", "你希望", "您希望", "需要我", " could it be ",
];
/// A request that needs no question mark.
pub(super) const REQUESTS: &[&str] = &[
    " let me know which ", " tell me which ", " please choose ", " please select ", " please pick ", " just pick ",
    " your choice ", " let me know your prefer", " let me know how you ", " выберите ", "请选择", "選んでください", "お選びください",
    "선택해",
];
/// Among questions, it makes one more.
pub(super) const TELLING: &[&str] = &[" tell me ", " let me know ", " please ", "请", "ください", "주세요"];
/// A request, at the start of a sentence only.
pub(super) const IMPERATIVES: &[&str] = &[
    " choose one ", " pick one ", " select one ", " choose an ", " pick an ", " select an ",
];
pub(super) const SEVERAL: &[&str] = &[
    " all that apply ", " one or more ", " select all ", " pick any ", " multiple choices ", " mehrfach", "多选",
    "複数選択", "복수", " multi select ", " numbers ",
];
pub(super) const RECOMMENDING: &[&str] = &[
    " recommend", " my pick ", " my preference ", " my choice ", " my vote ", " i lean ", " i d lean ",
    " i m leaning ", " i d go with ", " i would go with ", " i suggest ", " i d suggest ", " i d pick ",
    " suggested ", " empf", " recomend", " recomiend", " recommand", " consigli", " рекоменд", "推荐", "推薦", "建议",
    "おすすめ", "推奨", "추천", "권장",
];
pub(super) const NEGATIONS: &[&str] = &[
    " not ", " t ", " against ", " never ", " nicht ", " no ", " pas ", " não ", " не ", "不", "非", "비추",
];
/// How an answer starts.
pub(super) const ANSWERING: &[&str] = &[
    " yes ", " no ", " nope ", " because ", " answer ", " short answer ", " ja ", " nein ", " weil ", " sí ",
    " porque ", " oui ", " non ", " sim ", " não ", " да ", " нет ", " 因为", " 答",
];
/// How a remark starts that is no option.
pub(super) const EXPLAINING: &[&str] = &[
    " if ", " with ", " without ", " this ", " that ", " it ", " i ", " we ", " you ", " your ", " currently ",
    " right now ", " current ", " note ", " pro ", " pros ", " why ", " context ", " recommendation ",
    " the current ", " there ", " e g ", " for example ", " example ", " impact ", " 如果",
];
pub(super) const ALTERNATING: &[&str] = &[
    " or ", " alternatively ", " oder ", " o ", " ou ", " или ", " чи ", " 还是", " 或者", " それとも", " 아니면",
];
/// How another question starts in the same paragraph.
pub(super) const ADDING: &[&str] = &[
    " and ", " also ", " separately ", " one more ", " additionally ", " second ", " finally ", " 另外", " それから",
];
pub(super) const AUXILIARIES: &[&str] = &[
    " do ", " does ", " did ", " is ", " are ", " was ", " should ", " shall ", " would ", " will ", " can ",
    " could ", " may ", " have ", " has ", " am ", " want ", " any ",
];
pub(super) const INTERROGATIVES: &[&str] = &[
    " what ", " which ", " how ", " where ", " when ", " who ", " why ", " qué ", " cuál ", " cómo ", " dónde ",
    " wie ", " welche", " quel", " comment ", " qual ", " como ", " как",
];
/// It only closes a conversation, or offers help that the next sentence gives.
pub(super) const PLEASANTRIES: &[&str] = &[
    " anything else i can ", " any questions ", " how can i help ", " how can i assist ", " need help ",
    " anything else you need ",
];

/// As a label, it gives the answer that stands unless the reader has another.
pub(super) const PROPOSING: &[&str] = &[
    " default ", " propos", " suggestion ", " my take ", " guess ", " my answer ", " my lean ", " leaning ",
    " rec ", " my assumption ", " vorschlag ", "默认", " if not specified ", " if unsure ", " if unresolved ", " if unanswered ",
    " if no answer ", " i ll assume ",
];

/// A label of a part of a question.
pub(super) const FIELDS: &[&str] = &[
    "question", "options", "choices", "context", "background", "why", "why it matters", "why this matters",
    "rationale", "impact",
];

/// How a question starts that a yes or a no can answer.
pub(super) const CLOSED: &[&str] = &[
    " do ", " does ", " did ", " is ", " are ", " should ", " shall ", " would ", " will ", " can ", " could ",
    " may ", " must ", " has ", " have ", " want ", " ok ", " okay ", " ready ", " proceed ", " sound ", " sounds ",
    " agree ", " agreed ", " approve ", " go ahead ", " continue ", " correct ", " right ", " worth ", " were ",
    " am ", " confirm ", " accept ", " apply ", " enable ",
];

/// It looks like such a question, and wants more than a yes.
pub(super) const WANTING_MORE: &[&str] = &[
    " can you ", " could you ", " would you mind ", " do you know ", " is there ", " are there ", " any ",
    " anything ", " a specific ", " a particular ", " prefer a ", " do you have a ", " do you have an ",
    " do you have specific ",
];

/// After "or", it leaves the second side open.
pub(super) const ANYTHING_ELSE: &[&str] = &[
    " else ", " other ", " another ", " different ", " something ", " somewhere ",
];

/// What comes before an option in a question, longest first.
pub(super) const OPENINGS: &[&str] = &[
    "would you like me to ", "would you like to ", "would you like ", "would you rather I ", "would you rather ",
    "would you prefer to ", "would you prefer I ", "would you prefer ", "do you want me to ", "do you want to ",
    "do you want ", "do you need ", "do you prefer to ", "do you prefer ", "want me to ", "should I ", "should we ",
    "shall I ", "shall we ", "do we ",
];

/// After a speaker, the rest of its sentence is the answer that the author would give.
pub(super) const SUGGESTING: &[&str] = &[
    "recommend", "suggest", "propose", "go with", "go for", "say", "pick", "choose", "lean towards", "lean toward",
    "lean to", "lean", "leaning towards", "leaning toward", "default to", "assume", "vote for", "favour", "favor",
    "recommendation is", "recommended answer is", "suggestion is", "pick is", "vote is", "assuming", "guess is",
    "start with",
];

/// As a whole label, it gives the answer that a question has had.
pub(super) const SETTLING: &[&str] = &[
    "a", "your answer", "user answer", "user s answer", "you answered", "you chose", "answered", "resolved",
    "resolution", "decided", "chosen", "correct answer", "answer", "user response", "response", "respuesta",
    "decisión", "choice", "finding", "outcome", "selected",
];

/// An option that only invites an answer of the reader's own, which Other does.
pub(super) const OWN_ANSWER: &[&str] = &[
    " your own answer ", " your own words ", " write your own ", " type your own ", " define your own ", " free input ", " free text ",
    " custom describe ",
];

/// The author, longest first.
pub(super) const SPEAKERS: &[&str] = &["I would ", "I will ", "I'd ", "I'll ", "I'm ", "I ", "My "];

/// A label over options, or before them on their line.
pub(super) const OPTION_LABELS: &[&str] = &[
    " options ", " choices ", " alternatives ", " suggestions ", " approaches ", " readings ", " candidates ",
    " opciones ", " opções ", " optionen ", " варианты ", "选项", "選択肢",
];

/// It calls for a decision, with no question mark.
pub(super) const CALLING: &[&str] = &[
    " decision needed ", " decision required ", " decision point", " clarification needed ", " your call ",
    " the call ", " your input ", " your decision ", " you to decide ", " you to pick ", " you to choose ",
    " question is ", " decision is ", " select ", " escalat",
    " reply with ", " type 1 ",
];

/// In a title, it shows that the options were chosen from already.
pub(super) const RECORDING: &[&str] = &[
    " considered ", " decided ", " resolved ", " presented ", " rejected ", " log ", " record ",
    " summary ",
];

/// After a comma, it starts no further choice.
pub(super) const NOT_NAMES: &[&str] = &[
    " e g ", " for ", " and ", " so ", " which ", " like ", " such ", " including ", " since ", " given ", " etc ",
    " but ", " with ",
];

/// As a whole question, it asks about the sentence before it.
pub(super) const TAGS: &[&str] = &[
    "correct", "right", "ok", "okay", "agree", "agreed", "is that correct", "is that right", "is that ok",
    "is that okay", "is this correct", "is this accurate", "sound good", "sound right", "confirm",
];

/// At the start of a message, it says that a record follows.
pub(super) const REPORTING: &[&str] = &[
    " logged ", " recorded ", " saved ", " appended ", " added to ", " filed ", " updated ", " wrote ", " summary ",
    " minutes ", " went ahead ", " chose ",
];

/// Anywhere in such a message, it shows that the author still waits for something.
pub(super) const WAITING: &[&str] = &[
    " i need ", " we need ", " need your ", " needs your ", " needed ", " required ", " please ", " reply ",
    " before ", " let me know ", " waiting ", " asking ", " pending ", " you can ", " say ", " your call ", " for you ",
];

/// The label of the first note under an option.
pub(super) const WEIGHING: &[&str] = &[" pro ", " pros ", " gain ", " benefit", " advantage", " upside ", " how "];
