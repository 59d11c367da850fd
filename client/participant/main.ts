import type { StudyEntry } from '../../core/api/participant.ts';
import { createPage } from './page.ts';
import { beginVisit } from './visit.ts';
import './page.css';
import './screens/screens.css';
import './screens/questions.css';

const doorway = JSON.parse(document.getElementById('doorway')?.textContent ?? '') as StudyEntry;
beginVisit(createPage(doorway));
