"""What a player did or brought is stored. All else is worked out from that, by one function each.

`Store` holds the matches being played and the preferences, in localStorage. `await store.library()` gives the
`Library`, in IndexedDB. Every write is announced to every tab as `Changes`, and a screen then reads again.

| To | Call | Read again on |
|---|---|---|
| Play or record | `store.begin`, `keep`, `find`, `latest`, `delete`, `clock`, `keep_clock` | `MATCHES`, `CLOCKS` |
| List matches | `await store.flush()`, then `library.summaries()` | `STATS_SOURCES` |
| Import, correct | `imports`: `import_match`, `replace_match`, `edit_match` | |
| Review | `services.job(jobs.reviews.Reviews)`, which uses `reviews.load_review` and `save_review` | |
| Show XG's comments | `library.annotations(record)` | `ANNOTATIONS` |
| Say who I was | `seats`: `seat_of`, `choose_seat` | `STATS_SOURCES` |
| Add up any player | `stats`: `read_stats`, then `leaks_of` or `mistakes_of` | `STATS_SOURCES` |
| Drill | `drills`: `read_deck`, `due_count`, `with_answers`, `save_card` | `STATS_SOURCES`, `DRILLS` |
| Keep collections | `collection_store`: `all_collections`, `find_collection`, `save_collection` | `COLLECTIONS` |
| Keep rollouts | `rollouts`: `rollouts_of`, `save_rollout` | |
| Back up | `backup`: `backup_lines`, `restore_backup` | |

Nothing is overwritten: to change a fact, change the copy that was on show and save it, and it is merged with what is
stored. Each kind of fact has one merge, which is commutative and idempotent, and serves tabs, backups and links alike.

To add a kind of fact, make a `facts.FactType` and list it in `backup.FACT_TYPES`. Then use `library.add`, `fact` and
`facts`. For plain JSON values `facts.dated` makes the type, with its version and merge:

    LESSONS = dated("lessons")  # the latest value stands; with `merge=min`, the first
    await library.set(LESSONS, "last open", "anchors", now)
    (await library.fact(LESSONS, "last open")).value

Each stored text is JSON with a `version`. Damaged text is set aside, where backups keep it, and text from a newer
version is left alone. Caches (`SUMMARIES`, `DIGESTS`, `MISTAKES`, `CACHE`) are made again if they are thrown away.
"""
