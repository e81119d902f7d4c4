#!/usr/bin/env node
// Fails if source files import each other in a circle, in Rust or in the UI. Imports of types count too.
//
// Usage: scripts/check-imports.mjs [FOLDER]

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

process.chdir(process.argv[2] ?? join(import.meta.dirname, '..'));
const listed = execFileSync('git', ['ls-files', '-co', '--exclude-standard'], { encoding: 'utf8' });
const files = new Set(listed.split('\n').filter((file) => /\.(rs|ts|js|svelte)$/.test(file) && existsSync(file)));
const firstFile = (...paths) => paths.find((path) => files.has(path));

function scriptImports(file) {
  const specifiers = readFileSync(file, 'utf8').matchAll(/\b(?:from |import |import\()'(\.[^']*)'/g);
  const paths = [...specifiers].map(([, specifier]) => join(dirname(file), specifier));
  return paths.map((path) => firstFile(path, `${path}.ts`, `${path}/index.ts`));
}

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?\*\/|\br(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'/g;

/** A file's code, less its unit tests, which may use the whole crate. */
const rustCode = (file) =>
  readFileSync(file, 'utf8')
    .replace(COMMENT_OR_LITERAL, '')
    .replace(/^#\[cfg\(test\)\]\nmod \w+ \{[^]*?^\}/gm, '')
    .replace(/^mod \w+ \{[^]*?^\}/gm, (inline) => inline.replaceAll('super::', 'self::'));

/** The paths in some code, each as its segments and the name that it gives: `a::{b, c as d}` holds two. */
function pathsIn(code) {
  const innermostList = /((?:\w+::)+)\{([^{}]*)\}/g;
  const spread = (_, prefix, list) => list.replace(/(?<=^|,)\s*(?=[\w*])/g, ` ${prefix}`);
  while (code !== (code = code.replace(innermostList, spread)));
  return [...code.matchAll(/(\w+(?:::(?:\w+|\*))+)(?: as (\w+))?/g)].map(([, path, alias]) => {
    const segments = path.split('::');
    return { segments, name: alias ?? segments.at(-1) };
  });
}

const ownsFolder = (file) => ['lib.rs', 'main.rs', 'mod.rs'].includes(basename(file));
const isRoot = (file) => ['lib.rs', 'main.rs'].includes(basename(file));

function childOf(file, name) {
  const path = join(ownsFolder(file) ? dirname(file) : file.slice(0, -'.rs'.length), name);
  return firstFile(`${path}.rs`, `${path}/mod.rs`);
}

function parentOf(file) {
  if (isRoot(file)) return undefined;
  const folder = dirname(ownsFolder(file) ? dirname(file) : file);
  return firstFile(`${folder}/mod.rs`, `${folder}.rs`, `${folder}/lib.rs`, `${folder}/main.rs`);
}

const rootOf = (file) => (parentOf(file) ? rootOf(parentOf(file)) : file);

function step(file, segment) {
  if (segment === 'crate') return rootOf(file);
  if (segment === 'super') return parentOf(file);
  return segment === 'self' ? file : childOf(file, segment);
}

/** The file that defines what a path names, past any `use` that only hands it on. Nothing for another crate's. */
function definingFile(file, segments) {
  if (!step(file, segments[0])) return undefined;
  for (const segment of segments) {
    const next = step(file, segment);
    if (!next) {
      const uses = rustCode(file).match(/^(?:pub\S* )?use [^;]*/gm) ?? [];
      const handedOn = uses.flatMap(pathsIn).find(({ name }) => name === segment);
      return handedOn ? definingFile(file, handedOn.segments) : file;
    }
    file = next;
  }
  return file;
}

const rustImports = (file) => pathsIn(rustCode(file)).map(({ segments }) => definingFile(file, segments));

function importsOf(file) {
  const all = file.endsWith('.rs') ? rustImports(file) : scriptImports(file);
  return new Set(all.filter((other) => other && other !== file));
}

const imports = new Map([...files].map((file) => [file, importsOf(file)]));

/** The shortest way from a file back to itself, if there is one. */
function circleThrough(start) {
  const ways = new Map([[start, [start]]]);
  for (const [file, way] of ways) {
    if (imports.get(file).has(start)) return way;
    for (const next of imports.get(file)) if (!ways.has(next)) ways.set(next, [...way, next]);
  }
}

const circles = [...files].map(circleThrough).filter(Boolean);
const distinct = new Map(circles.map((circle) => [circle.toSorted().join(), circle]));
for (const circle of distinct.values()) console.error(`Circle of imports: ${[...circle, circle[0]].join(' -> ')}`);
process.exitCode = distinct.size > 0 ? 1 : 0;
