"""A lesson's rule, a person's wording of it, and what keeps a lesson from being copied."""

TEXT = {
    "worded": (
        "{ref} now has your wording: “{words}”",
        "{ref} 已採用你的寫法：「{words}」",
    ),
    "wording-kept": (
        "{ref} keeps its approved rule, which {@word} changes: “{words}”",
        "{ref} 保留原有的核定規則（可用 {@word} 修改）：「{words}」",
    ),
    "edit-confirmed": (
        "{ref} stays confirmed, as you edited it.",
        "{ref} 依你編輯後的內容，維持已確認。",
    ),
    "wording-in-doubt": (
        "Does this rule hold for {ref} as it now reads? “{words}”",
        "這條規則仍適用於 {ref} 現在的內容嗎？「{words}」",
    ),
    "option-wording-holds": (
        "It holds: confirm with it",
        "仍然適用：連同它一起確認",
    ),
    "option-new-wording": (
        "Word it anew",
        "重新寫過",
    ),
    "option-drop-wording": (
        "Confirm without it",
        "拿掉它再確認",
    ),
    "option-word": (
        "The rule, in one line",
        "用一行寫下規則",
    ),
    "option-accept-change": (
        "Confirm it as it now reads, and go on",
        "依現在的內容確認，然後繼續",
    ),
    "ask-wording": (
        "One line on what an agent should do. It goes into the lesson itself.",
        "用一行寫下 agent 該怎麼做。這一行會寫進教訓本身。",
    ),
    "ask-wording-first": (
        "This lesson needs your words: {why}. Say it in one line; the preview comes next.",
        "這則教訓需要你來寫：{why}。請寫成一行，接著會顯示預覽。",
    ),
    "wording-title": (
        "Your wording for {ref}",
        "{ref} 的規則，由你來寫",
    ),
    "the-lesson": (
        "The lesson",
        "教訓全文",
    ),
    "wording-cost": (
        "about {tokens:token/tokens}",
        "約 {tokens} tokens",
    ),
    "wording-is-paid-for": (
        "at every start, once it is published",
        "發布後，每次啟動都會載入",
    ),
    "wording-is-long": (
        "a shorter line is followed better",
        "短一點，agent 更容易照做",
    ),
    "wording-has-secret": (
        "holds {kind}, and cannot be saved",
        "含有{kind}，無法儲存",
    ),
    "do-confirm-wording": (
        "confirm",
        "確認",
    ),
    "do-other-start": (
        "other start",
        "換個開頭",
    ),
    "do-read-on": (
        "read on",
        "往下讀",
    ),
    "key-word": (
        "Confirm in your own words",
        "用自己的話確認",
    ),
    "hint-word": (
        "word",
        "改寫",
    ),
    "opt-wording": (
        "your own one line for the rule, which is written into the lesson",
        "用你自己的一行話當規則，會寫進教訓本身",
    ),
    "your-wording": (
        "your wording: the rule that agents are given",
        "你的寫法：agent 拿到的就是這條規則",
    ),
    "wording-does-not-count": (
        "not in force: nobody has confirmed it with the lesson as it now reads",
        "未生效：還沒有人依教訓現在的內容確認過它",
    ),
    "row-has-no-room": (
        "{ref} is a table's row, which has no room for a wording. You can word its line when you publish it.",
        "{ref} 是表格中的一列，放不下核定規則。發布時可以改寫那一行。",
    ),
    "needs-wording": (
        "{ref} needs your words: {why}. Give it one line with {@word}, then publish it.",
        "{ref} 需要你來寫：{why}。請用 {@word} 寫成一行，再發布。",
    ),
    "needs-your-words": (
        "It needs your words: {why}.",
        "需要你來寫：{why}。",
    ),
    "take-step-with-words": (
        "{@promote} asks for your words",
        "{@promote} 會請你寫下規則",
    ),
    "asks-for-words": (
        "{about}; it needs your words first",
        "{about}；需要你先寫下規則",
    ),
    "shows-change-first": (
        "{about}; it has changed since its review, and you will see how",
        "{about}；審核後內容有變，會先給你看變更",
    ),
    "no-line-code": (
        "its rule has several lines of code",
        "規則裡有多行程式碼",
    ),
    "no-line-table": (
        "its rule has a table",
        "規則裡有表格",
    ),
    "no-line-long": (
        "its rule is too long for one line",
        "規則太長，寫不成一行",
    ),
    "no-line-pointer": (
        "its rule only points elsewhere",
        "規則只是指向別處",
    ),
    "no-line-secret": (
        "its rule holds a secret",
        "規則裡有機密",
    ),
    "no-line-private-name": (
        "its rule names private notes",
        "規則提到私人筆記的名稱",
    ),
    "changed-since-review": (
        "{ref} has changed since its review, so it is not approved. Read it, then confirm it again with {@confirm}.",
        "{ref} 在審核後有變更，目前不算核定。請先讀過，再用 {@confirm} 重新確認。",
    ),
    "private-lesson": (
        "{ref} is private. This line enters the repository in {file}, under the label {label}.",
        "{ref} 是私人教訓。這一行會以 {label} 為標籤，隨 {file} 進入儲存庫。",
    ),
    "left-out": (
        "The rule leaves out these parts of {ref}: {parts}",
        "這條規則不含 {ref} 的下列部分：{parts}",
    ),
    "rule-goes-on": (
        "The rest is in {path}, from line {line}.",
        "其餘內容在 {path} 第 {line} 行起。",
    ),
    "rule-goes-on-below": (
        "It goes on below the evidence.",
        "全文在證據下方。",
    ),
    "report-rule-is-long": (
        "more than one line; see the lesson",
        "不只一行，請見教訓全文",
    ),
    "has-invisible": (
        "It holds {n:character/characters} that cannot be seen. No copy will have them.",
        "內含 {n} 個看不見的字元，任何副本都不會帶上它們。",
    ),
    "secret": (
        "Nothing was written: the text for {path} holds {kind}. Take it out first.",
        "未寫入：要寫進 {path} 的文字含有{kind}，請先移除。",
    ),
    "holds-secret": (
        "{kind}, in {path}",
        "{kind}，位於 {path}",
    ),
    "finding-secret": (
        "{n:entry holds/entries hold} a secret that others can read",
        "{n} 個條目含有別人讀得到的機密",
    ),
    "health-secret": (
        "Secrets",
        "機密",
    ),
    "remedy-secret": (
        "Revoke the key, since the repository's history may have it. "
        "Then take it out of the lesson with {@edit}, or mask a record ({@reindex}).",
        "儲存庫的歷史可能已留有它，請先撤銷該金鑰，再用 {@edit} 從教訓移除，或遮蔽紀錄中的機密（{@reindex}）。",
    ),
    "option-mask-record": (
        "Mask the secret in its record",
        "遮蔽紀錄中的機密",
    ),
    "verb-mask": (
        "mask",
        "遮蔽",
    ),
    "record-masked": (
        "Masked the secret in {path}. Revoke it too, if that file was ever committed",
        "已遮蔽 {path} 中的機密。如果該檔案曾經提交，請一併撤銷該機密",
    ),
    "back-masked": (
        "{ref} is back with •••• in place of its secret, which its record does not keep",
        "{ref} 已放回，但紀錄不保存機密，因此該處以 •••• 代替",
    ),
    "secret-part": (
        "part of a key or a password",
        "金鑰或密碼的一部分",
    ),
    "secret-github": (
        "a GitHub token",
        " GitHub 權杖",
    ),
    "secret-gitlab": (
        "a GitLab token",
        " GitLab 權杖",
    ),
    "secret-anthropic": (
        "an Anthropic key",
        " Anthropic 金鑰",
    ),
    "secret-openai": (
        "an OpenAI key",
        " OpenAI 金鑰",
    ),
    "secret-aws": (
        "an AWS key",
        " AWS 金鑰",
    ),
    "secret-google": (
        "a Google key",
        " Google 金鑰",
    ),
    "secret-slack": (
        "a Slack token",
        " Slack 權杖",
    ),
    "secret-stripe": (
        "a Stripe key",
        " Stripe 金鑰",
    ),
    "secret-npm": (
        "an npm token",
        " npm 權杖",
    ),
    "secret-pypi": (
        "a PyPI token",
        " PyPI 權杖",
    ),
    "secret-hugging-face": (
        "a Hugging Face token",
        " Hugging Face 權杖",
    ),
    "secret-private-key": (
        "a private key",
        "私鑰",
    ),
    "secret-password": (
        "a password in a URL",
        "網址中的密碼",
    ),
}
