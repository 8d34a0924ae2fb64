import { type Migration, runScript } from './migration.ts'

const JOBS = `
create table export_jobs (
  id text primary key, user_uuid text not null, request text not null, stem text not null,
  status text not null, progress $real not null default 0, files text not null default '[]',
  notes text not null default '[]', error text, runner text, attempts integer not null default 0,
  lease_ends_at $key not null, must_announce integer not null, created_at $key not null, expires_at $key not null
);
create index export_jobs_user on export_jobs (user_uuid);
create table export_chunks (
  job_id text not null references export_jobs (id) on delete cascade,
  file integer not null, position $bigint not null, content $blob not null,
  primary key (job_id, file, position)
);
`

export const exportsTables: Migration = { live: (tx) => runScript(tx, JOBS) }
