import { type Migration, runScript } from './migration.ts'

const TRACKING = `id $id, uuid $key not null unique, version integer not null default 1, created_at $key not null,
  modified $key not null, created_by_id integer references users (id), import_id integer`

const TABLES = `
create table letterheads (${TRACKING}, name text not null, details text not null, logo text);
create table result_reports (
  ${TRACKING}, number $key not null unique, edition integer not null, replaces_uuid $key, letterhead_uuid $key,
  requester text not null, released_by text not null, registration text not null, remarks text, document text not null
);
create index result_reports_replaces on result_reports (replaces_uuid) where replaces_uuid is not null;
create index result_reports_author on result_reports (created_by_id, id);
create table reported_tests (
  ${TRACKING}, report_uuid $key not null, test_uuid $key not null, sample_uuid $key not null,
  animal text not null, facts text not null
);
create index reported_tests_report on reported_tests (report_uuid);
create index reported_tests_test on reported_tests (test_uuid);
create index reported_tests_sample on reported_tests (sample_uuid);
`

export const resultReports: Migration = { main: (tx) => runScript(tx, TABLES) }
