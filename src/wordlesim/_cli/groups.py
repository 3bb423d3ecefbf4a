"""A group of commands that suggests the right name for a mistyped one."""

import click

from wordlesim._base.interrupts import deferred_interrupt


class Group(click.Group):
    """Click's own suggestions need release 8.4, and miss commands that are loaded on demand."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        names = self.list_commands(ctx)
        if name in names or name.startswith("-") or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        with deferred_interrupt():
            from difflib import get_close_matches

        close = get_close_matches(name.lower(), names, n=1)
        hint = f"Did you mean {close[0]!r}?" if close else f"See '{ctx.command_path} --help'."
        raise click.UsageError(f"No such command {name!r}. {hint}", ctx)
