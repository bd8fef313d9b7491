CREATE INDEX wikihop_page_title IF NOT EXISTS FOR (page:Page) ON page.title;
CREATE INDEX wikihop_page_key IF NOT EXISTS FOR (page:Page) ON page.key;
CREATE INDEX wikihop_page_kind IF NOT EXISTS FOR (page:Page) ON page.kind;
CREATE INDEX wikihop_page_fame IF NOT EXISTS FOR (page:Page) ON (page.links_in, page.key);
CREATE INDEX wikihop_redirect_title IF NOT EXISTS FOR (redirect:Redirect) ON redirect.title;
CREATE INDEX wikihop_redirect_key IF NOT EXISTS FOR (redirect:Redirect) ON redirect.key;
CREATE INDEX wikihop_category_name IF NOT EXISTS FOR (category:Category) ON category.name;
