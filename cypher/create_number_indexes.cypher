CREATE CONSTRAINT wikihop_page_number IF NOT EXISTS FOR (page:Page) REQUIRE page.number IS UNIQUE;
CREATE CONSTRAINT wikihop_category_number IF NOT EXISTS FOR (category:Category) REQUIRE category.number IS UNIQUE;
