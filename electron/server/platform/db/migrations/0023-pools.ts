import { type Migration, runScript } from './migration.ts'

const TRACKING = `id $id, uuid $key not null unique, version integer not null default 1, created_at $key not null,
  modified $key not null, created_by_id integer references users (id), import_id integer, notes text, extras text`

const TABLES = `
create table pools (
  ${TRACKING}, code $key not null unique, site text not null, tube_count integer not null, event_date $key
);
create table pool_members (${TRACKING}, pool_uuid $key not null, aliquot_uuid $key not null);
create unique index pool_members_pool on pool_members (pool_uuid, aliquot_uuid);
create index pool_members_aliquot on pool_members (aliquot_uuid);
create table pool_results (
  ${TRACKING}, pool_uuid $key not null, target_pathogen text, patogeno_scientific_name text not null,
  pathogen_key $key not null, diagnostic_technique text, event_date $key, sample_attribute text not null,
  inconclusive_reason text, run text, run_uuid $key, ct $real, gene text, agent_found text, institution_name_input text
);
create index pool_results_pool on pool_results (pool_uuid);
create index pool_results_outcome on pool_results (sample_attribute);
create index pool_results_run on pool_results (run_uuid);
alter table diagnoses add column pool_code $key;
`

export const pools: Migration = { main: (tx) => runScript(tx, TABLES) }
