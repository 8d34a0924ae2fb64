import { type Migration, runScript } from './migration.ts'

const TABLES = `
create table label_batches (
  id $id, uuid $key not null unique, kit_name text not null, site $key not null, first_serial integer not null,
  animals integer not null, samples text not null,
  version integer not null default 1, created_at $key not null, modified $key not null,
  created_by_id integer references users (id), import_id integer
);
`

export const fieldLabels: Migration = { main: (tx) => runScript(tx, TABLES) }
