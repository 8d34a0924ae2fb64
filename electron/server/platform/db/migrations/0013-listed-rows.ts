import { type Migration, runScript } from './migration.ts'

const MAIN = `
create table import_rows (
  import_id integer not null references imports (id), entity text not null, first_id integer not null,
  last_id integer not null, primary key (import_id, entity, first_id)
);
`

export const listedRows: Migration = { main: (tx) => runScript(tx, MAIN) }
