"""The language of a text, its cost in tokens, and our fixed words in either Chinese script."""

import re
from enum import StrEnum

# Only the characters of CT's labels and of what we write. These are a stored format and every command reads them, so
# they are spelt out here; a test holds them against OpenCC, which converts people's prose for matching.
_PAIRS = (
    "並并 併并 來来 優优 儲储 內内 兩两 別别 則则 動动 務务 區区 問问 單单 嘗尝 嚴严 執执 報报 場场 實实 "
    "審审 寫写 專专 對对 幫帮 廢废 張张 後后 徑径 從从 復复 態态 應应 戰战 採采 據据 敗败 數数 於于 時时 "
    "晉晋 條条 棄弃 標标 檔档 檢检 檻槛 歷历 歸归 決决 沒没 測测 準准 為为 無无 爭争 狀状 現现 當当 發发 "
    "確确 種种 稱称 紀纪 納纳 級级 結结 經经 綴缀 編编 義义 與与 舊旧 萬万 號号 衝冲 補补 製制 複复 規规 "
    "觀观 觸触 訓训 記记 設设 評评 試试 認认 誤误 證证 議议 這这 過过 達达 適适 遲迟 選选 遺遗 還还 錄录 "
    "錯错 門门 開开 隨随 間间 關关 響响 項项 預预 題题 類类 驗验 點点 "
    "計计 範范 話话 隨随 暫暂 籤签 況况 簡简 "
)
_TRADITIONAL = _PAIRS[0::3]
_SIMPLIFIED = _PAIRS[1::3]
CHINESE = "[\u3400-\u9fff]"  # slow to compile, and `status` seldom needs it
_TO_SIMPLIFIED = str.maketrans(_TRADITIONAL, _SIMPLIFIED)
_BYTES_PER_TOKEN_IN_CHINESE = 1.9
_BYTES_PER_TOKEN_OTHERWISE = 4.0


class Language(StrEnum):
    ENGLISH = "en"
    TRADITIONAL = "zh-Hant"
    SIMPLIFIED = "zh-Hans"

    def pick(self, english: str, traditional: str) -> str:
        """Our fixed words in this language. Never pass a person's text or a name through it."""
        if self is Language.ENGLISH:
            return english
        return simplified(traditional) if self is Language.SIMPLIFIED else traditional


def simplified(words: str) -> str:
    """Our fixed words in Simplified characters, one for one: offsets hold, so both scripts can be read as this one."""
    return words.translate(_TO_SIMPLIFIED)


def has_chinese(text: str) -> bool:
    return not text.isascii() and bool(re.search(CHINESE, text))


def language_of(labels: str, prose: str = "") -> Language:
    """The language of an entry's labels. Where they are the same in both scripts, as `描述` is, the prose decides."""
    if not has_chinese(labels):
        return Language.ENGLISH
    for text in (labels, prose):
        used = set(text)
        lead = len(used.intersection(_SIMPLIFIED)) - len(used.intersection(_TRADITIONAL))
        if lead:
            return Language.SIMPLIFIED if lead > 0 else Language.TRADITIONAL
    return Language.TRADITIONAL


def tokens(text: str) -> int:
    """An estimate of the text's tokens, made line by line, since a file may hold both languages."""
    chinese_lines = filter(re.compile(CHINESE).search, text.splitlines(keepends=True))
    in_chinese = len("".join(chinese_lines).encode())
    others = len(text.encode()) - in_chinese
    return round(in_chinese / _BYTES_PER_TOKEN_IN_CHINESE + others / _BYTES_PER_TOKEN_OTHERWISE)
