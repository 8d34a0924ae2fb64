import { type Migration, runScript } from './migration.ts'

const TRACKING = `version integer not null default 1, created_at $key not null, modified $key not null,
  created_by_id integer references users (id), import_id integer`

// Each index of `aliquots` is partial, so that an imported tube enters one or two of them.
const TABLES = `
create table box_checks (
  id $id, uuid $key not null unique, box_uuid $key not null, checked_at $key not null,
  right_count integer not null, findings text not null, ${TRACKING}
);
create index box_checks_box on box_checks (box_uuid, checked_at);
create table freezer_failures (
  id $id, uuid $key not null unique, freezer text not null, started_at text not null, ended_at text not null,
  temperature $real not null, thawed integer not null, tube_count integer not null, notes text, ${TRACKING}
);
create index aliquots_unboxed on aliquots (freezer, id) where box_key is null and freezer is not null;
create index aliquots_gone on aliquots (tube_status, id) where tube_status <> 'armazenado';
create index aliquots_unplaced on aliquots (id)
  where box_position is null and coalesce(tube_status, 'armazenado') = 'armazenado';
create index aliquots_thawed on aliquots (thaw_count, id) where thaw_count > 0;
create index aliquots_ul on aliquots (remaining_ul, id) where remaining_ul is not null;
create index aliquots_mg on aliquots (remaining_mg, id) where remaining_mg is not null;
`

export const tubeChecks: Migration = { main: (tx) => runScript(tx, TABLES) }
