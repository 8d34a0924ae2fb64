import { type Migration, runScript } from './migration.ts'

const TABLES = `
create table records (
  seq integer primary key, host_id integer not null, sample_id integer, owner_id integer not null,
  progress integer not null, has_aliquots integer not null, tem_colecao integer not null,
  result $key not null, species_key $key not null, material_sample $key not null,
  state_province $key not null, municipality_key $key not null, project_key $key not null,
  event_date $key not null, event_month $key not null, collector_key $key not null, animal $key not null,
  latitude $real, longitude $real, approximate integer not null, catalog_number $key not null,
  total_aliquotas integer not null, total_diagnosticos integer not null, colecao_tombada integer not null,
  created_by_id integer, modified text not null, material_sample_id text, other_catalog_numbers text,
  scientific_name text, vernacular_name text, municipality text, project text, recorded_by text, tags text,
  body_part text, search_text $key not null
);
create index records_host on records (host_id);
create index records_unsampled on records (seq) where sample_id is null;
create index records_owner on records (owner_id, seq);
create index records_collector on records (owner_id, collector_key, seq);
create index records_catalog on records (catalog_number, seq);
create index records_species on records (species_key, seq);
create index records_material on records (material_sample, seq);
create index records_progress on records (progress, seq);
create index records_date on records (event_date, seq);
create index records_month on records (event_month, seq, event_date);
create index records_project on records (project_key, seq);
create index records_uf on records (state_province, seq);
create index records_municipality on records (municipality_key, seq);
create index records_result on records (result, seq);
create index records_aliquots on records (has_aliquots, seq);
create index records_collection on records (tem_colecao, seq);

create index samples_binned on samples (deleted_at) where deleted_at is not null;
create index hosts_binned on hosts (deleted_at) where deleted_at is not null;
`

const TESTS = `
create table record_tests (
  seq integer not null, pathogen_key $key not null, pathogen text not null, result $key not null,
  positives integer not null, negatives integer not null, inconclusives integer not null,
  primary key (seq, pathogen_key)
)`

const OWN_PARTS = {
  sqlite: `${TESTS} without rowid;
    create virtual table record_search using fts5 (
      words, content = '', contentless_delete = 1, detail = none, tokenize = ascii
    );`,
  postgres: `${TESTS};
    create index records_search on records using gin (to_tsvector('simple', search_text));`,
}

export const recordsTables: Migration = {
  async main(tx) {
    await runScript(tx, TABLES)
    await runScript(tx, OWN_PARTS[tx.dialect])
    await runScript(tx, 'create index record_tests_pathogen on record_tests (pathogen_key, seq, result);')
    await tx.insertMany('counters', ['name', 'value'], [['records_version', 0]])
  },
}
