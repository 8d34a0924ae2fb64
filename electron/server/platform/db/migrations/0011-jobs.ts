import { type Migration, runScript } from './migration.ts'

const OF_JOB = 'job_id $key not null references jobs (id) on delete cascade'

/** Exports move to the shared table with their files. An import that was not confirmed must be sent again. */
const LIVE = `
create table jobs (
  id $key primary key, kind text not null, user_uuid text not null, name text not null, state text not null,
  request text, result text, progress text, error text, run_id text, attempts integer not null default 0,
  cancel_requested integer not null default 0, awaits_input integer not null default 0,
  must_announce integer not null default 0,
  created_at $key not null, touched_at $key not null, expires_at $key not null
);
create table job_files (
  ${OF_JOB}, file integer not null, position $bigint not null, content $blob not null,
  primary key (job_id, file, position)
);
insert into jobs (id, kind, user_uuid, name, state, request, result, progress, error, attempts, must_announce,
    created_at, touched_at, expires_at)
  select id, 'export', user_uuid, stem, replace(status, 'processing', 'queued'), request,
    '{"files":' || files || ',"notes":' || notes || '}', cast(progress as text),
    replace(error, '"detail":', '"message":'), attempts, must_announce, created_at, created_at, expires_at
  from export_jobs;
insert into job_files select job_id, file, position, content from export_chunks;
drop table export_chunks;
drop table export_jobs;
drop table import_jobs;
drop table import_batches;
drop table import_steps;
drop table import_reports;
drop table import_file_errors;
create table import_batches (
  ${OF_JOB}, number integer not null, entity text not null, row_count integer not null,
  size integer not null, content text not null, primary key (job_id, number)
);
create table import_steps (${OF_JOB}, number integer not null, content text not null, primary key (job_id, number));
create table import_reports (
  ${OF_JOB}, number integer not null, entity text not null, outcome text not null,
  conflicted integer not null, warned integer not null, content text not null, primary key (job_id, number)
);
create table import_file_errors (${OF_JOB} primary key, content text not null);
`

export const jobsTable: Migration = { live: (tx) => runScript(tx, LIVE) }
