import { type Migration, runScript } from './migration.ts'

// A tally has no foreign key: contacts that were made still count after their laboratory leaves the list.
const SCRIPT = `
create table laboratory_contacts (laboratory_id integer primary key, total integer not null);
create table content_items (
  id $id, kind text not null, place integer not null, fields text not null,
  file_id text references files (id), version integer not null
);
`

export const contentTables: Migration = { main: (tx) => runScript(tx, SCRIPT) }
