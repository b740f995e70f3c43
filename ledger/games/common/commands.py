"""The commands of any game, in the order in which help lists them."""

from ledger.games.common import (
    amendments,
    characters,
    clock,
    house_rules,
    imports,
    own_pools,
    own_statuses,
    pools,
    remarking,
    rewordings,
)

COMMANDS = (
    characters.AddCharacter,
    characters.SetCharacter,
    characters.RenameCharacter,
    characters.UnmaskCharacter,
    characters.RetireCharacter,
    pools.Spend,
    pools.Gain,
    pools.Lose,
    pools.Expect,
    own_pools.AddPool,
    own_pools.SetPool,
    own_statuses.MarkStatus,
    own_statuses.UnmarkStatus,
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
    rewordings.Amend,
    rewordings.Insert,
    remarking.Correct,
    pools.Reconcile,
    remarking.OpenDispute,
    remarking.SettleDispute,
    remarking.Reveal,
    remarking.Hide,
)

UNTYPED = (house_rules.Init, imports.Import)
"""No line of a session file makes these. Importing them here lets their topics be read back."""
