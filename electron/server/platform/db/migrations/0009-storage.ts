import { type Migration, runScript } from './migration.ts'

const TABLES = `
create table boxes (
  box_key $key primary key, freezer text not null, rack text, box text not null,
  row_count integer not null, column_count integer not null
);
create index aliquots_sent on aliquots (sent_date) where sent_date is not null and returned_date is null;
`

export const storageTables: Migration = { main: (tx) => runScript(tx, TABLES) }
