import { type Migration, runScript } from './migration.ts'

const TRAITS = `
create table record_traits (
  id integer primary key, digest $key not null unique, sex $key not null, life_stage $key not null,
  captive integer not null, class_key $key not null, order_key $key not null, family_key $key not null,
  genus_key $key not null, class_name text not null, order_name text not null, family_name text not null,
  genus_name text not null
);
create table record_work (
  id integer primary key, digest $key not null unique, permit_keys $key not null, permits text not null,
  techniques $key not null, has_serology integer not null
);
alter table records add column captive integer not null default 0;
alter table records add column traits_id integer not null default 0;
alter table records add column work_id integer not null default 0;
create index records_traits on records (traits_id, seq);
create index records_work on records (work_id, seq);
alter table vocabulary_terms add column detection $key;
`

/** The old rows serve until the list is rebuilt. */
const TESTS_BY_TECHNIQUE = {
  sqlite: `
create table new_record_tests (
  seq integer not null, pathogen_key $key not null, pathogen text not null, result $key not null,
  positives integer not null, negatives integer not null, inconclusives integer not null,
  technique $key not null, serology integer not null, primary key (seq, pathogen_key, technique)
) without rowid;
insert into new_record_tests
  select seq, pathogen_key, pathogen, result, positives, negatives, inconclusives, '', 0 from record_tests;
drop table record_tests;
alter table new_record_tests rename to record_tests;
create index record_tests_pathogen on record_tests (pathogen_key, seq, result);
`,
  postgres: `
alter table record_tests add column technique $key not null default '', add column serology integer not null default 0,
  drop constraint record_tests_pkey, add primary key (seq, pathogen_key, technique);
`,
}

export const listFilters: Migration = {
  main: (tx) => runScript(tx, TRAITS + TESTS_BY_TECHNIQUE[tx.dialect]),
}
