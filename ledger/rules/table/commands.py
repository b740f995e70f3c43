"""The commands of any game, in the order in which help lists them."""

from ledger.rules.table import amendments, characters, clock, house_rules, imports, pools, rulings

COMMANDS = (
    characters.AddCharacter,
    characters.SetCharacter,
    characters.RenameCharacter,
    characters.RetireCharacter,
    pools.Spend,
    pools.Gain,
    pools.Lose,
    pools.Expect,
    clock.StartSession,
    clock.EndSession,
    clock.StartScene,
    clock.EndScene,
    clock.StartCombat,
    clock.NextRound,
    clock.EndCombat,
    clock.EndEpisode,
    clock.EndSeason,
    clock.Note,
    house_rules.SetRule,
    amendments.Undo,
    amendments.Void,
    amendments.Amend,
    amendments.Insert,
    rulings.Correct,
    pools.Reconcile,
    rulings.OpenDispute,
    rulings.SettleDispute,
    rulings.Reveal,
    rulings.Hide,
)

UNTYPED = (house_rules.Init, imports.Import)
"""No line of a session file makes these. Importing them here lets their topics be read back."""
