import { z } from 'zod';

// Zod would otherwise try `new Function`, which the content security policy refuses.
z.config({ jitless: true });
