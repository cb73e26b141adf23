"""Every request that a face can propose, and the name under which the journal keeps it."""

from ct_tui.actions.adding import AddJournal, RemoveJournal
from ct_tui.actions.compare import Compare, CompareGroup, Distinct, Merge
from ct_tui.actions.confirm import Confirm, ConfirmOwnEdit, Validate
from ct_tui.actions.mask_records import MaskRecords
from ct_tui.actions.promote import ChooseTarget, Promote, RaiseCard, TakeNextStep, target_of
from ct_tui.actions.publish import Publish, PublishForAll
from ct_tui.actions.reapply import LOSS_CODES, AcceptLoss, Reapply
from ct_tui.actions.reindex import Reindex
from ct_tui.actions.remedies import remedies
from ct_tui.actions.resolve import Resolve
from ct_tui.actions.restore import Restore
from ct_tui.actions.retire import Reject, RetireCopies, Sleep, Supersede, Withdraw
from ct_tui.actions.setting_aside import Dismiss, FinishReview, Skip
from ct_tui.actions.tower.archive import Archive
from ct_tui.actions.tower.card_runs import BACKTEST_FIGURES, TRIAL_FIGURES, Backtest, Demote, Trial
from ct_tui.actions.tower.distill import Distill, offered_draft
from ct_tui.actions.tower.evolve import ApplyEvolve, request_for
from ct_tui.actions.tower.fill_in import AddField, WriteMissing
from ct_tui.actions.tower.observe import Observe
from ct_tui.actions.tower.questions import AskQuestion, DecideQuestion
from ct_tui.actions.tower.renumber import Renumber
from ct_tui.actions.tower.setup import Init, RegisterProject, UnregisterProject
from ct_tui.actions.tower.share_playbook import SharePlaybook
from ct_tui.actions.tower.shorten import Lighten, Shorten
from ct_tui.actions.tower.to_brief import WriteBrief
from ct_tui.actions.tower.to_card import MakeCard
from ct_tui.actions.tower.to_global import CopyToGlobal, Keep, Nominate, Share
from ct_tui.actions.tower.to_local_rules import AddToRules
from ct_tui.actions.tower.to_playbook import MakePlaybook
from ct_tui.actions.tower.verify import Tick, Verify
from ct_tui.actions.wording import wording_option
from ct_tui.actions.your_rule import AskYourRule, YourRule
from ct_tui.model.plans import Request

# The names are stored, so none is ever changed. A request that only asks has none.
VERBS: dict[type[Request], str] = {
    Confirm: "confirm",
    ConfirmOwnEdit: "confirm",
    YourRule: "confirm",
    Validate: "promote",
    Verify: "verify",
    Skip: "skip",
    Reapply: "reapply",
    Reject: "reject",
    Sleep: "sleep",
    Withdraw: "withdraw",
    Supersede: "supersede",
    RetireCopies: "retire-copies",
    Restore: "restore",
    Merge: "merge",
    Distinct: "distinct",
    Promote: "promote",
    TakeNextStep: "promote",
    RaiseCard: "promote",
    MakePlaybook: "promote",
    WriteBrief: "promote",
    MakeCard: "promote",
    AddToRules: "promote",
    Publish: "promote",
    PublishForAll: "promote",
    CopyToGlobal: "promote",
    SharePlaybook: "promote",
    Share: "promote",
    Nominate: "nominate",
    Keep: "keep",
    Backtest: "backtest",
    Trial: "trial",
    Demote: "demote",
    Observe: "observe",
    Distill: "distill",
    AskQuestion: "ask",
    DecideQuestion: "decide",
    ApplyEvolve: "evolve",
    RegisterProject: "register",
    UnregisterProject: "unregister",
    AddJournal: "add-journal",
    RemoveJournal: "remove-journal",
    Renumber: "renumber",
    Archive: "archive",
    Lighten: "archive",
    Shorten: "shorten",
    WriteMissing: "observe",
    AddField: "add-field",
    Dismiss: "dismiss",
    AcceptLoss: "accept-loss",
    FinishReview: "finish-review",
    Reindex: "reindex",
    MaskRecords: "mask",
    Resolve: "resolve",
    Init: "init",
}
