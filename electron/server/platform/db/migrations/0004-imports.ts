import { type Migration, runScript } from './migration.ts'

const MAIN = `
create table imports (
  id $id, job_id $key not null unique, user_id integer not null references users (id),
  file_name text not null, workstation text, at text not null, counts text not null,
  undone_at text, undone_by_id integer references users (id), undo_counts text
);
create table import_kept (
  id $id, import_id integer not null references imports (id), entity text not null, record text not null,
  reason text not null
);
create index import_kept_import on import_kept (import_id, id);
`

const LIVE = `
create table import_jobs (
  id $key primary key, user_uuid text not null, file_name text not null, state text not null,
  run_id text, cancel_requested integer not null default 0, touched_at $key not null,
  awaits_batches integer not null default 0, decisions text, progress text, preview text, error text
);
create table import_batches (
  job_id $key not null, number integer not null, entity text not null, row_count integer not null,
  size integer not null, content text not null, primary key (job_id, number)
);
create table import_steps (
  job_id $key not null, number integer not null, content text not null, primary key (job_id, number)
);
create table import_reports (
  job_id $key not null, number integer not null, entity text not null, outcome text not null,
  conflicted integer not null, warned integer not null, content text not null, primary key (job_id, number)
);
create table import_file_errors (job_id $key primary key, content text not null);
`

export const importsTables: Migration = {
  main: (tx) => runScript(tx, MAIN),
  live: (tx) => runScript(tx, LIVE),
}
