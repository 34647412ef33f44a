export * from './button';
export * from './choices';
export * from './details';
export * from './dialog';
export * from './directory-filters';
export * from './document';
export * from './fields';
export * from './focus';
export * from './form';
export * from './layout';
export * from './searchable-table';
export * from './states';
export * from './table';
export * from './time';
export * from './values';

export type { Option } from '../api/directory';
