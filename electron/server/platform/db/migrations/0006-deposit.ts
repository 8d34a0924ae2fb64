import { type Migration, runScript } from './migration.ts'

const SCRIPT = `
create table host_steps (
  host_id integer primary key references hosts (id) on delete cascade, step text not null
);
create index hosts_mark_lower on hosts (lower(individual_mark)) where individual_mark is not null;
create index samples_drafts on samples (created_by_id) where is_draft = 1;
`

export const depositTables: Migration = { main: (tx) => runScript(tx, SCRIPT) }
